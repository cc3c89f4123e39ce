import { type Angle, FULL_TURN, quotient } from '@lockstep-arena/shared';
import { AIM_STEPS } from './declaration.ts';

const ANGLE_PER_AIM_STEP = quotient(FULL_TURN, AIM_STEPS);

export function aimToAngle(aim: number): Angle {
  return aim * ANGLE_PER_AIM_STEP;
}

/** The nearest `input.aim`. */
export function angleToAim(angle: Angle): number {
  return quotient((angle + (ANGLE_PER_AIM_STEP >> 1)) & (FULL_TURN - 1), ANGLE_PER_AIM_STEP);
}
