import { BoxGeometry, Mesh, PerspectiveCamera } from 'three';
import { expect, test } from 'vitest';
import { Picker } from './picker.ts';

const camera = new PerspectiveCamera(40, 2, 1, 300);
camera.position.set(0, 20, 16);
camera.lookAt(0, 0, 0);
camera.updateMatrixWorld();
const tower = new Mesh(new BoxGeometry(1, 8, 1));
tower.position.set(5, 0, 2);
const picker = new Picker({ camera, width: 800, height: 400 }, new Map([[1, tower]]));
const rows = [
  { id: 1, x: 5, z: 2 },
  { id: 2, x: -6, z: -4 },
  { id: 3, x: -6, z: -3.7 },
];
const over = (place) => picker.toScreen(place, { x: 0, y: 0 });

test('the ground under a place on screen is that place, at any height', () => {
  expect(over({})).toEqual({ x: expect.closeTo(400), y: expect.closeTo(200) });
  expect(picker.groundAt(over({ x: -3, y: 2, z: 4 }), 2).toArray()).toEqual(
    [-3, 2, 4].map((each) => expect.closeTo(each)),
  );
  expect(picker.groundAt({ x: 0, y: -5000 }, 0)).toBeUndefined();
  expect(over({ y: 100, z: 100 })).toBeUndefined();
});

test('a row is its mesh, unless a radius is given', () => {
  const top = over({ x: 5, y: 3.5, z: 2 });
  expect(picker.rowAt(rows, top, {})?.id).toBe(1);
  expect(picker.rowAt(rows, top, { radius: 0.5 })).toBeUndefined();
});

test('of two rows in a crowd, the nearer that is wanted is found', () => {
  const at = over({ x: -6, y: 0.5, z: -3.85 });
  expect(picker.rowAt(rows, at, {})?.id).toBe(3);
  expect(picker.rowAt(rows, at, { where: ({ id }) => id !== 3 })?.id).toBe(2);
  expect(picker.rowAt(rows, over({}), {})).toBeUndefined();
});
