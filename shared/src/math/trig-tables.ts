// Engines disagree on Math.sin and Math.atan, so the tables are summed from series, in BigInt.
/* oxlint-disable lockstep/no-inexact-operator */

const PRECISION = 60n;
const UNIT = 1n << PRECISION;

/** Table entries per quarter turn (sine) and per eighth of a turn (arctangent). */
export const TABLE_STEPS = 512;
/** Entries keep this many bits below the unit of the result, for interpolation to round once. */
export const GUARD_BITS = 8;

/** Euler's series for the arctangent of `rise / run`. */
function arctangent(rise: bigint, run: bigint): bigint {
  const hypotenuseSquared = rise * rise + run * run;
  let sum = 0n;
  let term = (UNIT * rise * run) / hypotenuseSquared;
  for (let n = 2n; term > 0n; n += 2n) {
    sum += term;
    term = (term * n * rise * rise) / ((n + 1n) * hypotenuseSquared);
  }
  return sum;
}

/** Taylor's series for the sine. */
function sine(radians: bigint): bigint {
  let sum = 0n;
  let term = radians;
  for (let n = 2n; term !== 0n; n += 2n) {
    sum += term;
    term = (-term * radians * radians) / (UNIT * UNIT * n * (n + 1n));
  }
  return sum;
}

/** Holds one entry past the end, so that interpolation at the last step needs no special case. */
function tabulate(valueAt: (step: bigint) => bigint, whole: bigint): Int32Array {
  const scale = 1n << BigInt(16 + GUARD_BITS);
  return Int32Array.from({ length: TABLE_STEPS + 2 }, (_, step) =>
    Number((valueAt(BigInt(step)) * scale + whole / 2n) / whole),
  );
}

const STEPS = BigInt(TABLE_STEPS);
const PI = 4n * arctangent(1n, 1n);

export const SINES = tabulate((step) => sine((PI * step) / (2n * STEPS)), UNIT);
export const ARCTANGENTS = tabulate((step) => arctangent(step, STEPS), 2n * PI);
