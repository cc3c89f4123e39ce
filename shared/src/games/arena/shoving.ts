// Fighters are solid: two who overlap give way by half each, so nobody can seal a corridor by standing in it.
import { length, rescale } from '@lockstep-arena/shared';
import { FIGHTER_HEIGHT, FIGHTER_RADIUS } from './body.ts';
import type { Fighter } from './declaration.ts';
import type { ArenaTick } from './scratch.ts';
import { isNear } from './sight.ts';

const GAP = 2 * FIGHTER_RADIUS;

/** Call after each fighter's own move, or two who dash at each other could swap places. */
export function shoveOthers(tick: ArenaTick, mover: Fighter): void {
  const { roster } = tick.scratch;
  if (!isSolid(mover)) return;
  for (let index = 0; index < roster.length; index++) {
    const other = roster[index];
    if (other === mover || !isNear(mover, other, GAP, FIGHTER_HEIGHT - 1) || !isSolid(other)) continue;
    backAway(tick, other, mover, 1);
    // All that is left, which is more than half if a wall held the other.
    backAway(tick, mover, other, 0);
  }
}

/** The dead are stepped over, and a flight from a pad keeps its course. */
function isSolid({ action, isLaunched }: Fighter): boolean {
  return action !== 'dead' && !isLaunched;
}

function backAway({ seats, scratch }: ArenaTick, fighter: Fighter, from: Fighter, halvings: number): void {
  const dz = fighter.z - from.z;
  // Two on the very same spot part east and west.
  const dx = fighter.x - from.x || (dz === 0 ? fighter.seat - from.seat : 0);
  const distance = length(dx, dz);
  const step = Math.max(0, GAP - distance) >> halvings;
  const [x, z] = [rescale(dx, distance, step), rescale(dz, distance, step)];
  // A bot steps aside as well, or two that meet head on would push for ever.
  const aside = seats[fighter.seat] === 'present' ? 0 : 1;
  scratch.terrain.slide(fighter, x - aside * z, z + aside * x, FIGHTER_RADIUS);
}
