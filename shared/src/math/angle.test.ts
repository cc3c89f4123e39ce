import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  angleOf,
  cos,
  degrees,
  FULL_TURN,
  HALF_TURN,
  QUARTER_TURN,
  shortestTurn,
  sin,
  turnToward,
} from './angle.ts';
import { ONE } from './fixed.ts';

const RADIANS = (2 * Math.PI) / FULL_TURN;

test('sine and cosine are within one step of the truth at every angle', () => {
  let worst = 0;
  for (let angle = 0; angle < FULL_TURN; angle++) {
    const errors = [
      sin(angle) - Math.sin(angle * RADIANS) * ONE,
      cos(angle) - Math.cos(angle * RADIANS) * ONE,
    ];
    worst = Math.max(worst, ...errors.map(Math.abs));
  }
  expect(worst).toBeLessThan(1);
});

test('they are exact on the axes, with no -0, and wrap round', () => {
  expect([0, 1, 2, 3, 4, -1].map((quarters) => sin(quarters * QUARTER_TURN))).toEqual([
    0,
    ONE,
    0,
    -ONE,
    0,
    -ONE,
  ]);
});

test('angleOf is within one step of the truth', () => {
  const side = fc.oneof(fc.integer(), fc.integer({ min: -9, max: 9 }));
  const check = (x, z) => {
    const error = Math.abs(angleOf(x, z) - Math.atan2(z, x) / RADIANS) % FULL_TURN;
    expect(Math.min(error, FULL_TURN - error)).toBeLessThan(1);
  };
  fc.assert(fc.property(side, side, check), { numRuns: 5000 });
  expect([angleOf(0, 0), angleOf(5, 5), angleOf(-1, 0), angleOf(0, -1)]).toEqual([
    0,
    degrees(45),
    HALF_TURN,
    degrees(270),
  ]);
});

test('turns take the short arc', () => {
  expect([shortestTurn(65_000, 100), shortestTurn(100, 65_000), turnToward(10, 65_000, 30)]).toEqual([
    636, -636, 65_516,
  ]);
});
