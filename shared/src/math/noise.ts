// Chance that follows from a place rather than from a turn, so a world can be made in any order.
import { type Fixed, lerp, mul, ONE } from './fixed.ts';
import { hashWords } from './hash.ts';
import { modulo, quotient } from './integer.ts';

/** A number from 0 to 2,147,483,647 that looks random, and is always the same for the same values. */
export function hash(...values: number[]): number {
  if (!values.every((value) => (value | 0) === value || value >>> 0 === value))
    throw new RangeError(`hash(${values.join(', ')}) needs 32-bit integers.`);
  return hashWords(new Int32Array(values), 0, values.length, 0) >>> 1;
}

/**
 * Smooth value noise from 0 to just under `ONE`, with hills about `size` apart.
 * `x`, `z` and `size` are in one unit: all cells, or all fixed values.
 */
export function noise(seed: number, x: number, z: number, size: number): Fixed {
  if (![seed, x, z, size].every(Number.isInteger) || size < 1)
    throw new RangeError(`noise(${seed}, ${x}, ${z}, ${size}) needs integers, and a size above zero.`);
  const [intoX, intoZ] = [modulo(x, size), modulo(z, size)];
  const [column, row] = [quotient(x - intoX, size), quotient(z - intoZ, size)];
  const across = eased(quotient(intoX * ONE, size));
  const along = (line: number): Fixed =>
    lerp(hash(seed, column, line) % ONE, hash(seed, column + 1, line) % ONE, across);
  return lerp(along(row), along(row + 1), eased(quotient(intoZ * ONE, size)));
}

/** Level at both ends, so that no crease shows where two squares meet. */
function eased(share: Fixed): Fixed {
  return mul(mul(share, share), 3 * ONE - 2 * share);
}
