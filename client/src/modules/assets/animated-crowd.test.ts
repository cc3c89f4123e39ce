import { DataUtils, Scene, Vector3, Vector4 } from 'three';
import { expect, test } from 'vitest';
import { addAnimatedCrowd } from './animated-crowd.ts';
import { Figure } from './figure.ts';
import { partsOf } from './model.ts';
import { pillarModel } from './test-rig.ts';

function crowdOf(model, capacity) {
  const draws = [];
  const view = {
    scene: new Scene(),
    signal: new AbortController().signal,
    onDraw: (draw) => draws.push(draw),
  };
  return { crowd: addAnimatedCrowd(view, model, capacity), finish: () => draws.forEach((draw) => draw()) };
}

/** Does what the vertex shader does, for lines that are whole numbers. */
function verticesOf({ geometry, material }, copy) {
  const shader = { uniforms: {}, vertexShader: '' };
  material[0].onBeforeCompile(shader);
  const { data, width } = shader.uniforms.clipTable.value.image;
  const texel = (x, line) =>
    new Vector4().fromArray(
      Array.from(data.slice(4 * (line * width + x)).slice(0, 4), DataUtils.fromHalfFloat),
    );
  const { position, joints, jointWeights, lines } = geometry.attributes;
  const [first, second, share] = new Vector3().fromBufferAttribute(lines, copy);
  return Array.from({ length: position.count }, (_, vertex) => {
    const rest = new Vector4(...new Vector3().fromBufferAttribute(position, vertex), 1);
    const moved = new Vector3();
    for (const [line, weight] of [
      [first, 1 - share],
      [second, share],
    ]) {
      for (let slot = 0; slot < 4; slot++) {
        const rows = [0, 1, 2].map((row) =>
          texel(3 * joints.getComponent(vertex, slot) + row, line).dot(rest),
        );
        moved.addScaledVector(new Vector3(...rows), weight * jointWeights.getComponent(vertex, slot));
      }
    }
    return moved;
  });
}

test("each copy of a crowd has a figure's vertices for its own pose, rigid parts included", () => {
  const model = pillarModel({ height: 2 });
  const poses = [
    () => {},
    (pose) => pose.at('Bow', 0.5),
    (pose) => pose.at('Sway', 1),
    (pose) => pose.at('Rise', 1, 0.25),
    (pose) => (pose.at('Rise', 1), pose.at('Bow', 0, 0.75)),
  ];
  const { crowd, finish } = crowdOf(model, poses.length);
  const figures = poses.map((animate) => {
    const figure = new Figure(model);
    animate(crowd.pose);
    figure.show(crowd.pose);
    figure.updateMatrixWorld();
    crowd.add();
    return figure;
  });
  finish();
  figures.forEach((figure, copy) => {
    const wanted = partsOf(figure).flatMap((part) =>
      Array.from({ length: part.geometry.attributes.position.count }, (_, vertex) =>
        part.getVertexPosition(vertex, new Vector3()).applyMatrix4(part.matrixWorld),
      ),
    );
    const errors = verticesOf(crowd.mesh, copy).map((vertex, index) => vertex.distanceTo(wanted[index]));
    expect(errors).toHaveLength(wanted.length);
    expect(Math.max(...errors), `copy ${copy}`).toBeLessThan(0.005);
  });
});

test('materials that differ only in colour are drawn as one, and keep their colour and their tint', () => {
  const { geometry } = crowdOf(pillarModel({ tinted: ['Cloth'] }), 1).crowd.mesh;
  const { color, tintShare } = geometry.attributes;
  const paintOf = (vertex) => [...new Vector3().fromBufferAttribute(color, vertex), tintShare.getX(vertex)];
  expect(geometry.groups).toHaveLength(1);
  expect(paintOf(0)).toEqual([1, 0, 0, 0]);
  expect(paintOf(color.count - 1)).toEqual([1, 1, 1, 1]);
});
