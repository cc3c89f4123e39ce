import { FIGHTER_HEIGHT } from '../body.ts';
import type { Fighter } from '../declaration.ts';
import type { ArenaTick } from '../scratch.ts';
import { isNear } from '../sight.ts';
import { standUp } from '../spawning.ts';

/** A fighter who is down gets up, with half health, once a friend has stood by for long enough. */
export function reviveFriends(tick: ArenaTick): void {
  for (const fighter of tick.scratch.roster) {
    if (fighter.action !== 'dead') continue;
    fighter.reviveTicks = Math.max(0, fighter.reviveTicks + (hasHelp(tick, fighter) ? 1 : -1));
    if (fighter.reviveTicks >= tick.settings.reviveTicks)
      revive(tick, fighter, (tick.settings.maxHealth + 1) >> 1);
  }
}

export function revive(tick: ArenaTick, fighter: Fighter, health: number): void {
  standUp(fighter, health, tick);
  tick.emit('revived', { fighter: fighter.id, x: fighter.x, y: fighter.y, z: fighter.z });
}

function hasHelp({ scratch, settings }: ArenaTick, fighter: Fighter): boolean {
  for (const friend of scratch.roster) {
    if (friend.action !== 'dead' && isNear(friend, fighter, settings.reviveRadius, FIGHTER_HEIGHT))
      return true;
  }
  return false;
}
