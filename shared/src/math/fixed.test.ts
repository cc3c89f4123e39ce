import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { div, fx, lerp, mul, ONE, sqrt } from './fixed.ts';
import { approach, INT32_MAX, INT32_MIN, modulo, quotient } from './integer.ts';
import { dot, length, rescale, setLength } from './vector.ts';

const EDGES = [0, 1, -1, 2, ONE, -ONE, ONE - 1, ONE + 1, 11_863_283, INT32_MAX, INT32_MIN, INT32_MIN + 1];
const word = fc.oneof(
  fc.constantFrom(...EDGES),
  fc.integer(),
  fc.integer({ min: -200 * ONE, max: 200 * ONE }),
);

/** `toBe` tells -0 from 0, so this also shows that no result is -0. */
function expectExact(compute, exact) {
  if (exact >= INT32_MIN && exact <= INT32_MAX) expect(compute()).toBe(Number(exact));
  else expect(compute).toThrow(/left the fixed range/);
}

function forPairs(check) {
  for (const a of EDGES) for (const b of EDGES) check(a, b);
  fc.assert(fc.property(word, word, check), { numRuns: 3000 });
}

function exactRoot(square) {
  let root = 0n;
  for (let bit = 1n << 40n; bit > 0n; bit >>= 1n) if ((root + bit) ** 2n <= square) root += bit;
  return root;
}

describe('against exact BigInt results', () => {
  test('mul', () => forPairs((a, b) => expectExact(() => mul(a, b), (BigInt(a) * BigInt(b)) / 65536n)));

  test('div', () =>
    forPairs((a, b) => void (b && expectExact(() => div(a, b), (BigInt(a) * 65536n) / BigInt(b)))));

  test('sqrt', () =>
    forPairs((a) => void (a >= 0 && expectExact(() => sqrt(a), exactRoot(BigInt(a) << 16n)))));

  test('sqrt on both sides of perfect squares', () => {
    for (let root = 1; root <= 46_340; root += 97) {
      expect(sqrt(root * root)).toBe(root * 256);
      expect(sqrt(root * root - 1)).toBeLessThan(root * 256);
    }
  });

  test('lerp', () => {
    const amount = fc.integer({ min: 0, max: ONE });
    const check = (a, b, t) =>
      expectExact(() => lerp(a, b, t), BigInt(a) + (BigInt(b - a) * BigInt(t)) / 65536n);
    fc.assert(fc.property(word, word, amount, check));
  });

  test('length', () => {
    const check = (...sides) =>
      expectExact(
        () => length(...sides),
        exactRoot(sides.reduce((sum, side) => sum + BigInt(side) ** 2n, 0n)),
      );
    forPairs(check);
    fc.assert(fc.property(word, word, word, check));
  });

  test('rescale', () => {
    const check = (part, size, newSize) =>
      void (
        size &&
        expectExact(() => rescale(part, size, newSize), (BigInt(part) * BigInt(newSize)) / BigInt(size))
      );
    fc.assert(fc.property(word, word, word, check), { numRuns: 3000 });
  });

  test('quotient', () =>
    forPairs((a, b) => void (b && expect(quotient(a, b)).toBe(Number(BigInt(a) / BigInt(b))))));
});

describe('fx', () => {
  test.each([
    ['1.5', 98304],
    ['-0.25', -16384],
    ['-0', 0],
    ['0.1', 6554],
    ['-0.1', -6554],
    [-32768, INT32_MIN],
    ['32767.99998', INT32_MAX],
  ])('reads %s', (text, expected) => expect(fx(text)).toBe(expected));

  test('rounds any decimal to the nearest step, and a half away from zero', () => {
    const digits = fc.stringMatching(/^\d{1,24}$/);
    fc.assert(
      fc.property(fc.nat(32766), digits, (whole, fraction) => {
        const scale = 10n ** BigInt(fraction.length);
        const exact = (BigInt(whole + fraction) * BigInt(2 * ONE) + scale) / (2n * scale);
        expect(fx(`${whole}.${fraction}`)).toBe(Number(exact));
      }),
    );
    expect([fx('-0.00000762939453125'), fx('0.00000762939453124')]).toEqual([-1, 0]);
  });

  test('refuses a float, and says what to write', () => expect(() => fx(1.5)).toThrow("Write fx('1.5')"));

  test.each(['', '1e3', '1,5', 'NaN', '32768', 40_000, NaN])('refuses %j', (bad) =>
    expect(() => fx(bad)).toThrow(RangeError),
  );
});

describe('zero', () => {
  test('dividing by it is a named error', () => {
    expect(() => div(ONE, 0)).toThrow(/by zero/);
    expect(() => div(0, 0)).toThrow(/by zero/);
    expect(() => sqrt(-1)).toThrow(/negative/);
  });

  test('negating or scaling it gives no -0', () => {
    expect([mul(-0, ONE), mul(0, -ONE), mul(-1, 1), div(0, -ONE), modulo(-8, 8)]).toEqual([0, 0, 0, 0, 0]);
  });

  test('the zero vector stays zero when normalized', () => {
    const vector = { x: 0, y: -0, z: 0 };
    setLength(vector, ONE);
    expect(vector).toEqual({ x: 0, y: 0, z: 0 });
  });
});

test('vectors keep their direction when given a new length', () => {
  const vector = { x: fx(3), y: 0, z: fx(-4) };
  setLength(vector, fx(10));
  expect(vector).toEqual({ x: fx(6), y: 0, z: fx(-8) });
  expect(dot(vector, vector)).toBe(fx(100));
});

test('approach stops at its target, and modulo is never negative', () => {
  expect([approach(0, 10, 3), approach(9, 10, 3), approach(0, -10, 3), modulo(-1, 8)]).toEqual([
    3, 10, -3, 7,
  ]);
});
