import { PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { fixedCamera } from './fixed-camera.ts';

test.each([
  [16 / 9, 40, 30],
  [9 / 20, 66, 30],
  [4, 40, 30],
  [1, 40, 900],
])('at an aspect of %f and %i degrees, a field %i wide just fits', (aspect, fov, width) => {
  const camera = new PerspectiveCamera(fov, aspect, 1, 300);
  fixedCamera({ camera, onDraw: (draw) => draw() }, { width, depth: 20 });
  const corners = [-10, 10].map((z) => new Vector3(width / 2, 0, z).project(camera));
  expect(Math.max(...corners.flatMap(({ x, y }) => [x, y].map(Math.abs)))).toBeCloseTo(1);
  expect(Math.max(...corners.map(({ z }) => z))).toBeLessThan(1);
});
