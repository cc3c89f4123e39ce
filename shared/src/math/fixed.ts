import { integerRoot, quotient } from './integer.ts';

/**
 * A Q16.16 number: an int32 that counts 65,536ths, from -32768 to just under 32768.
 * `+`, `-`, `<` and multiplying by a whole number work as they are.
 */
export type Fixed = number;

export const ONE: Fixed = 0x10000;

const DECIMAL = /^-?\d+(\.\d+)?$/;

/** Makes a fixed value from a whole number or a decimal string, rounded to the nearest 65,536th. */
export function fx(value: number | string): Fixed {
  if (typeof value === 'number') {
    if (!Number.isInteger(value)) throw new RangeError(`fx(${value}) is not exact. Write fx('${value}').`);
    return inRange(value * ONE, 'fx');
  }
  if (!DECIMAL.test(value)) throw new RangeError(`'${value}' is not a decimal number such as '1.5'.`);
  // Long multiplication from the last digit, which is exact for a fraction of any length.
  const point = value.indexOf('.');
  let halfSteps = 0;
  for (let index = value.length - 1; point >= 0 && index > point; index--)
    halfSteps = quotient(Number(value[index]) * 2 * ONE + halfSteps, 10);
  const size = Math.abs(Number.parseInt(value, 10)) * ONE + ((halfSteps + 1) >> 1);
  return inRange(value[0] === '-' ? -size : size, 'fx');
}

/** `a × b`, rounded toward zero, so that no direction is favoured. Throws on overflow. */
export function mul(a: Fixed, b: Fixed): Fixed {
  // A product whose result fits is below 2^47, where a double is exact.
  // ONE is spelled out, since engines turn division by a literal into a multiplication.
  return inRange(quotient(a * b, 0x10000), 'mul');
}

/** `a ÷ b`, rounded toward zero. Throws on overflow and on a zero divisor. */
export function div(a: Fixed, b: Fixed): Fixed {
  return inRange(quotient(a * ONE, b), 'div');
}

/** The square root, rounded down. Throws below zero. */
export function sqrt(value: Fixed): Fixed {
  return integerRoot(value * ONE);
}

/** `from` at an `amount` of 0 and `to` at ONE, rounded toward `from`. */
export function lerp(from: Fixed, to: Fixed, amount: Fixed): Fixed {
  return inRange(from + quotient((to - from) * amount, ONE), 'lerp');
}

/** The ordinary number that a fixed value stands for. For views and messages, never for rules. */
export function toFloat(value: Fixed): number {
  // oxlint-disable-next-line lockstep/no-inexact-operator
  return value / ONE;
}

export function inRange(result: number, operation: string): Fixed {
  if ((result | 0) !== result) throw overflow(operation);
  return result | 0;
}

function overflow(operation: string): RangeError {
  return new RangeError(`${operation}() left the fixed range, -32768 to 32767.99998. Use smaller units.`);
}
