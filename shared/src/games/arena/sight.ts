import { type Fixed, fx, length, MISS, type Vector } from '@lockstep-arena/shared';
import { GUN_HEIGHT } from './body.ts';
import type { Fighter } from './declaration.ts';
import type { ArenaTick } from './scratch.ts';

const ALMOST_THERE = fx('0.98');

/** Whether a shot from one body could reach another. */
export function canSee({ scratch }: ArenaTick, from: Readonly<Vector>, to: Readonly<Vector>): boolean {
  const line = scratch.sightLine;
  line.x = from.x;
  line.y = from.y + GUN_HEIGHT;
  line.z = from.z;
  line.vx = to.x - from.x;
  line.vy = to.y - from.y;
  line.vz = to.z - from.z;
  return scratch.terrain.sweep(line) === MISS;
}

/** Whether something between a blast and a body stands higher than both. The ledge that one is on does not. */
export function isSheltered(
  { scratch }: ArenaTick,
  blast: Readonly<Vector>,
  blastHeight: Fixed,
  body: Readonly<Vector>,
): boolean {
  // From the body to just short of the blast, since a shot bursts on the very face of a wall.
  const line = scratch.sightLine;
  line.x = body.x;
  line.y = Math.max(blast.y + blastHeight, body.y + GUN_HEIGHT);
  line.z = body.z;
  line.vx = blast.x - body.x;
  line.vy = 0;
  line.vz = blast.z - body.z;
  return scratch.terrain.sweep(line) < ALMOST_THERE;
}

/** Whether two bodies are within `reach` over the ground, and within `rise` in height. */
export function isNear(
  first: Readonly<Vector>,
  second: Readonly<Vector>,
  reach: Fixed,
  rise: Fixed,
): boolean {
  const dx = second.x - first.x;
  const dz = second.z - first.z;
  return dx * dx + dz * dz <= reach * reach && Math.abs(second.y - first.y) <= rise;
}

export function groundDistance(from: Readonly<Vector>, to: Readonly<Vector>): Fixed {
  return length(to.x - from.x, to.z - from.z);
}

export function nearestFighter(
  { scratch }: ArenaTick,
  from: Readonly<Vector>,
  matches: (fighter: Fighter) => boolean,
): Fighter | undefined {
  let best: Fighter | undefined;
  for (const fighter of scratch.roster) {
    if (matches(fighter) && (!best || groundDistance(from, fighter) < groundDistance(from, best)))
      best = fighter;
  }
  return best;
}
