import type { Fixed } from './fixed.ts';
import { clamp, quotient } from './integer.ts';
import { ARCTANGENTS, GUARD_BITS, SINES, TABLE_STEPS } from './trig-tables.ts';

/** A direction in 65,536ths of a turn. On the ground, angle `a` points along x = cos(a), z = sin(a). */
export type Angle = number;

export const FULL_TURN: Angle = 0x10000;
export const HALF_TURN: Angle = 0x8000;
export const QUARTER_TURN: Angle = 0x4000;

/** Bits of a table position that lie between two entries. */
const BETWEEN_BITS = 10;
const TABLE_END = TABLE_STEPS << BETWEEN_BITS;
const POSITIONS_PER_ANGLE = quotient(TABLE_END, QUARTER_TURN);

function lookUp(table: Int32Array, position: number): number {
  const step = position >> BETWEEN_BITS;
  const between = position - (step << BETWEEN_BITS);
  const value = table[step] + (((table[step + 1] - table[step]) * between) >> BETWEEN_BITS);
  return (value + (1 << (GUARD_BITS - 1))) >> GUARD_BITS;
}

export function wrapAngle(angle: Angle): Angle {
  return angle & (FULL_TURN - 1);
}

/** Converts whole degrees, rounded toward zero. */
export function degrees(count: number): Angle {
  return quotient(count * FULL_TURN, 360);
}

/** Within one 65,536th of the true sine, and exact on the axes. */
export function sin(angle: Angle): Fixed {
  const inHalf = angle & (HALF_TURN - 1);
  const inQuarter = inHalf > QUARTER_TURN ? HALF_TURN - inHalf : inHalf;
  const size = lookUp(SINES, inQuarter * POSITIONS_PER_ANGLE);
  return angle & HALF_TURN ? 0 - size : size;
}

export function cos(angle: Angle): Fixed {
  return sin(angle + QUARTER_TURN);
}

/** The direction of (x, z), within one 65,536th of a turn. The zero vector points along 0. */
export function angleOf(x: Fixed, z: Fixed): Angle {
  if (x === 0 && z === 0) return 0;
  const across = Math.abs(x);
  const along = Math.abs(z);
  const inQuarter =
    along <= across
      ? lookUp(ARCTANGENTS, quotient(along * TABLE_END, across))
      : QUARTER_TURN - lookUp(ARCTANGENTS, quotient(across * TABLE_END, along));
  const inHalf = x < 0 ? HALF_TURN - inQuarter : inQuarter;
  return wrapAngle(z < 0 ? -inHalf : inHalf);
}

/** The turn that leads from one angle to another by the short arc: -HALF_TURN to HALF_TURN - 1. */
export function shortestTurn(from: Angle, to: Angle): number {
  return ((to - from) << 16) >> 16;
}

/** Turns by at most `step` along the short arc. */
export function turnToward(from: Angle, to: Angle, step: Angle): Angle {
  return wrapAngle(from + clamp(shortestTurn(from, to), -step, step));
}
