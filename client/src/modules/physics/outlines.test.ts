import { fx } from '@lockstep-arena/shared';
import { ball, box, capsule, cylinder, heightField, hull, mesh } from '@lockstep-arena/shared/physics';
import { Box3, type BufferAttribute } from 'three';
import { expect, test } from 'vitest';
import { outlineOf } from './outlines.ts';

const point = (x: number, y: number, z: number) => ({ x: fx(x), y: fx(y), z: fx(z) });
const corners = [point(-1, -2, -3), point(1, -2, -3), point(0, 2, 0), point(0, -2, 3)];
const ground = heightField(
  [-2, 0, 0, 0, 0, 2].map((y) => ({ y: fx(y) })),
  2,
  fx(3),
);

test.each([
  [box(fx(2), fx(4), fx(6)), [1, 2, 3]],
  [ball(fx(2)), [2, 2, 2]],
  [capsule(fx(1), fx(6)), [1, 3, 1]],
  [cylinder(fx(1), fx(6)), [1, 3, 1]],
  [hull(corners), [1, 2, 3]],
  [
    mesh(corners, [
      { a: 0, b: 1, c: 2 },
      { a: 1, b: 2, c: 3 },
    ]),
    [1, 2, 3],
  ],
  [ground, [1.5, 2, 3]],
])('the outline of a $kind is as large as the shape, and centred', (shape, reach) => {
  const { min, max } = new Box3().setFromBufferAttribute(
    outlineOf(shape).attributes.position as BufferAttribute,
  );
  for (const corner of [max, min.negate()])
    expect(corner.toArray()).toEqual(reach.map((part) => expect.closeTo(part)));
});

test('a height field runs along x, and then along z', () => {
  const { position } = outlineOf(ground).attributes;
  const points = Array.from({ length: position.count }, (_, at) => [
    ...position.array.slice(3 * at, 3 * at + 3),
  ]);
  expect(points).toContainEqual([-1.5, -2, -3]);
  expect(points).toContainEqual([1.5, 2, 3]);
});
