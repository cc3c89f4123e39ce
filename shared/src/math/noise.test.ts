import { expect, test } from 'vitest';
import { fx, hash, noise, ONE } from '../index.ts';

test('a hash depends on each value and on their order, and spreads evenly', () => {
  expect(new Set([hash(1, 2), hash(2, 1), hash(1, 2, 0), hash(1, -2), hash()]).size).toBe(5);
  const counts = new Array(8).fill(0);
  for (let cell = 0; cell < 8000; cell++) counts[hash(7, cell % 100, Math.floor(cell / 100)) % 8]++;
  for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(120);
});

test('noise is smooth, also across zero, and fills its range', () => {
  const values = Array.from({ length: 4000 }, (_, index) => noise(3, index - 2000, -5, 32));
  const steps = values.slice(1).map((value, index) => Math.abs(value - values[index]));
  expect(Math.max(...steps)).toBeLessThan(ONE / 16);
  expect(values.every((value) => Number.isInteger(value) && value >= 0 && value < ONE)).toBe(true);
  expect(Math.max(...values) - Math.min(...values)).toBeGreaterThan(0.8 * ONE);
  expect(noise(3, fx(-7), fx(9), fx(32))).toBe(noise(3, -7, 9, 32));
});

test('neither ever changes, since worlds are made from them', () => {
  expect([hash(1, 2, 3), noise(1, 20, -30, 16)]).toMatchInlineSnapshot(`
    [
      1961608555,
      6970,
    ]
  `);
});

test('a fraction is refused', () => {
  expect(() => hash(1.5)).toThrow('hash(1.5) needs 32-bit integers');
  expect(() => noise(1, 0.5, 0, 8)).toThrow('needs integers');
  expect(() => noise(1, 0, 0, 0)).toThrow('a size above zero');
});
