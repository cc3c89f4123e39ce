import type { Place } from '@lockstep-arena/client';
import { ONE, toFloat } from '@lockstep-arena/shared';

/** A point of the ground. A row with `x` and `z` is one. */
export interface Spot {
  readonly x: number;
  readonly z: number;
}

/** From world units to fixed values, for a command. */
export function inRules({ x, z }: Spot): Spot {
  return { x: Math.round(x * ONE) | 0, z: Math.round(z * ONE) | 0 };
}

/** From the fixed values of an event or a state to world units. */
export function inWorld({ x, z }: Spot, y = 0): Place {
  return { x: toFloat(x), y, z: toFloat(z) };
}
