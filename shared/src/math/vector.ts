// Vectors are passed as components, or written into an object of yours, so that no tick allocates.
import { type Fixed, inRange, mul } from './fixed.ts';
import { integerRoot, quotient } from './integer.ts';

export interface Vector {
  x: Fixed;
  y: Fixed;
  z: Fixed;
}

/** The length of a vector of two or three components, rounded down. Throws on overflow. */
export function length(a: Fixed, b: Fixed, c: Fixed = 0): Fixed {
  const squared = a * a + b * b + c * c;
  return squared <= Number.MAX_SAFE_INTEGER ? integerRoot(squared) : longLength(a, b, c);
}

/** Past 1,448 units the squares outgrow a double. That is rare enough for BigInt. */
function longLength(a: Fixed, b: Fixed, c: Fixed): Fixed {
  const squared = [a, b, c].reduce((sum, side) => sum + BigInt(side) * BigInt(side), 0n);
  let root = 0n;
  for (let bit = 1n << 33n; bit > 0n; bit >>= 1n) if ((root + bit) * (root + bit) <= squared) root += bit;
  return inRange(Number(root), 'length');
}

export function distance(from: Readonly<Vector>, to: Readonly<Vector>): Fixed {
  return length(to.x - from.x, to.y - from.y, to.z - from.z);
}

/** The dot product; each term is rounded toward zero. */
export function dot(a: Readonly<Vector>, b: Readonly<Vector>): Fixed {
  return inRange(mul(a.x, b.x) + mul(a.y, b.y) + mul(a.z, b.z), 'dot');
}

/**
 * One component of a vector after its length goes from `size` to `newSize`, rounded toward zero:
 * `rescale(dx, length(dx, dz), speed)`. The zero vector stays zero.
 */
export function rescale(component: Fixed, size: Fixed, newSize: Fixed): Fixed {
  if (size === 0) return 0;
  const product = component * newSize;
  if (Number.isSafeInteger(product)) return inRange(quotient(product, size), 'rescale');
  // oxlint-disable-next-line lockstep/no-inexact-operator
  return inRange(Number((BigInt(component) * BigInt(newSize)) / BigInt(size)), 'rescale');
}

/** Gives a vector a new length in place; `setLength(vector, ONE)` normalizes. The zero vector stays zero. */
export function setLength(vector: Vector, newSize: Fixed): void {
  const size = length(vector.x, vector.y, vector.z);
  vector.x = rescale(vector.x, size, newSize);
  vector.y = rescale(vector.y, size, newSize);
  vector.z = rescale(vector.z, size, newSize);
}
