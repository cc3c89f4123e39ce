import { BoxGeometry, Matrix4, MeshBasicMaterial, Scene } from 'three';
import { expect, test } from 'vitest';
import { addCrowd } from './crowd.ts';

test('each copy starts from what `next` held before the first draw, also after one that found no room', () => {
  const passes = {};
  const view = { scene: new Scene(), onDraw: (callback, pass) => (passes[pass] = callback) };
  const crowd = addCrowd(view, new BoxGeometry(), new MeshBasicMaterial(), 3);
  const addOddOne = () => {
    for (const name in crowd.next) crowd.next[name] = 0.5;
    crowd.add();
  };
  crowd.next.height = 2;
  for (let draw = 0; draw < 2; draw++) {
    passes.rows();
    crowd.add();
    addOddOne();
    crowd.add();
    addOddOne();
    passes.last();
    for (const copy of [0, 2]) {
      const { elements } = crowd.mesh.getMatrixAt(copy, new Matrix4());
      expect(elements.map((value) => value + 0)).toEqual(new Matrix4().makeScale(1, 2, 1).elements);
      expect(crowd.mesh.instanceColor.getX(copy)).toBe(1);
    }
  }
});
