import { AT_REST, type Tilt } from './controller.ts';

const DEAD_ZONE = 0.2;
/** Few sticks reach 1 in every direction. */
const FULL_TILT = 0.9;

/** Ignores a tremor round the centre, and keeps the tilt within a circle. */
export function stickTilt(x: number, z: number): Tilt {
  const length = Math.hypot(x, z);
  if (length <= DEAD_ZONE) return AT_REST;
  const scale = Math.min(1, (length - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE)) / length;
  return { x: x * scale, z: z * scale };
}
