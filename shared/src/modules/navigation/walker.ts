import { angle, type Fixed, fixed, fx, int, mul, oneOf, sqrt, type ValuesOf } from '@lockstep-arena/shared';
import type { Point } from './tile-grid.ts';

/** It had arrived, and was given the same goal again. It stays if it is still in its place. */
export const SENT_AGAIN = -1;

/** Spread these into a table. Give a new row its `x`, `z`, `radius` and `speed`; a Crowd writes the rest. */
export const walker = {
  x: fixed,
  z: fixed,
  radius: int(0),
  /** In units a tick. */
  speed: int(0),
  facing: angle,
  /** The step that it means to take on each tick. Both are 0 while it stands. */
  vx: fixed,
  vz: fixed,
  /** It is `idle` with no goal, `asking` until it is told the way, and `passing` among others in its way. */
  journey: oneOf('idle', 'asking', 'walking', 'passing', 'arrived'),
  goalX: fixed,
  goalZ: fixed,
  /** The end of the straight stretch that it is on. */
  waypointX: fixed,
  waypointZ: fixed,
  /** How far from the goal it may settle, if others are there before it. */
  leeway: int(0),
  /** How far it has walked among those others in search of a place, or `SENT_AGAIN`. */
  searched: int(SENT_AGAIN),
  /** On how many ticks it has been pushed about since anyone walked near it. */
  jostles: int(0),
};

export type Walker = ValuesOf<typeof walker> & { readonly id: number };

/** Sends a group to a point, round which it will settle. Any point will do, even one off the map. */
export function sendTo(group: readonly Walker[], { x, z }: Point): void {
  // The radius of a loose disc of so many, in walkers' radii.
  const breadth = mul(sqrt(Math.min(group.length, 0x7fff) << 16), fx('1.3'));
  for (const each of group) {
    const leeway = mul(each.radius, breadth);
    if (each.journey !== 'idle' && each.goalX === x && each.goalZ === z) repeatOrder(each, leeway);
    else giveOrder(each, x, z, leeway);
  }
}

function giveOrder(each: Walker, x: Fixed, z: Fixed, leeway: Fixed): void {
  each.journey = 'asking';
  each.goalX = x;
  each.goalZ = z;
  each.leeway = leeway;
  each.searched = 0;
  if ((each.vx | each.vz) !== 0) return;
  each.waypointX = each.x;
  each.waypointZ = each.z;
}

/** It undoes no progress, so rules may give it on every tick. */
function repeatOrder(each: Walker, leeway: Fixed): void {
  each.leeway = Math.max(each.leeway, leeway);
  if (each.journey !== 'arrived') return;
  each.journey = 'asking';
  each.searched = SENT_AGAIN;
}

/** Has a group stop where it is, and forget its goal. */
export function halt(group: readonly Walker[]): void {
  for (const each of group) {
    each.journey = 'idle';
    each.vx = each.vz = 0;
  }
}
