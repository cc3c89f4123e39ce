import { BoxGeometry, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { hiding } from './standing.ts';

const eye = new Vector3(0, 40, 30);
const tower = { x: 0, z: 0, shape: new BoxGeometry(3, 6, 3).translate(0, 3, 0) };
const wall = { x: 0, z: -3, shape: new BoxGeometry(3, 2, 3).translate(0, 1, 0) };

it('finds the nearest thing between the eye and the ground, in any order', () => {
  expect(hiding(new Vector3(0, 0, -5), eye, [tower, wall])).toBe(tower);
  expect(hiding(new Vector3(0, 0, -5), eye, [wall, tower])).toBe(tower);
  expect(hiding(new Vector3(0, 0, -5), eye, [wall])).toBe(wall);
});

it('finds nothing before, beside or well behind a thing', () => {
  for (const ground of [new Vector3(0, 0, 2), new Vector3(2, 0, -3), new Vector3(0, 0, -8)])
    expect(hiding(ground, eye, [tower, wall])).toBeUndefined();
});
