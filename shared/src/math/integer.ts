export const INT32_MIN = -0x80000000;
export const INT32_MAX = 0x7fffffff;

export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}

/** Whole-number division, rounded toward zero. Exact for all safe integers. */
export function quotient(dividend: number, divisor: number): number {
  if (divisor === 0) throw divisionByZero(dividend);
  // IEEE 754 fixes the result of a division, so every engine agrees. Adding 0 turns -0 into 0.
  // oxlint-disable-next-line lockstep/no-inexact-operator
  return Math.trunc(dividend / divisor) + 0;
}

/** Apart from `quotient`, to keep that small enough for the engine to inline. */
function divisionByZero(dividend: number): RangeError {
  return new RangeError(`Cannot divide ${dividend} by zero. Check the divisor first.`);
}

/** The remainder that is never negative: `modulo(-1, 8)` is 7. */
export function modulo(value: number, size: number): number {
  if (size <= 0) throw new RangeError(`modulo(${value}, ${size}): the size must be above zero.`);
  return ((value % size) + size) % size;
}

/** Moves `value` toward `target` by at most `step`. */
export function approach(value: number, target: number, step: number): number {
  return clamp(target, value - step, value + step);
}

/** The square root of a safe integer, rounded down. */
export function integerRoot(square: number): number {
  // The engine's root is only a guess, though nearly always right.
  // oxlint-disable-next-line lockstep/no-inexact-math
  const root = Math.floor(Math.sqrt(square));
  return root * root <= square && (root + 1) * (root + 1) > square ? root : correctRoot(square, root);
}

function correctRoot(square: number, guess: number): number {
  if (!(square >= 0)) throw new RangeError('Cannot take the square root of a negative number.');
  let root = guess;
  while (root * root > square) root--;
  while ((root + 1) * (root + 1) <= square) root++;
  return root;
}
