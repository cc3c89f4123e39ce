import { Scene, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { addAnimatedCrowd } from './animated-crowd.ts';
import { pillarModel } from './test-rig.ts';

test('materials that differ only in colour are drawn as one, and keep their colour and their tint', () => {
  const view = { scene: new Scene(), signal: new AbortController().signal, onDraw() {} };
  const { geometry } = addAnimatedCrowd(view, pillarModel({ tinted: ['Cloth'] }), 1).mesh;
  const { color, traits } = geometry.attributes;
  const paintOf = (vertex) => [...new Vector3().fromBufferAttribute(color, vertex), traits.getX(vertex)];
  expect(geometry.groups).toHaveLength(1);
  expect(paintOf(0)).toEqual([1, 0, 0, 0]);
  expect(paintOf(color.count - 1)).toEqual([1, 1, 1, 1]);
});
