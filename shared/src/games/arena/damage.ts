import { type Fixed, length, rescale } from '@lockstep-arena/shared';
import { setAction } from './actions.ts';
import type { ArenaEvent, Fighter, Settings, World } from './declaration.ts';
import { upgraded } from './levels.ts';
import { isOver } from './phases.ts';
import type { ArenaTick } from './scratch.ts';

type Weapon = Extract<ArenaEvent, { type: 'killed' }>['weapon'];

/** The dead, the shielded and the dashing are passed through, and so is everyone once the round is over. */
export function canBeHurt(world: World, fighter: Fighter): boolean {
  const { action } = fighter;
  return action !== 'dead' && action !== 'dash' && fighter.shieldTicks === 0 && !isOver(world);
}

export function withPower(damage: number, hasPower: boolean, settings: Settings): number {
  return hasPower ? damage * settings.powerFactor : damage;
}

/** The attacker is undefined for a monster, and for a fighter who has left. */
export function hurt(
  tick: ArenaTick,
  victim: Fighter,
  blow: number,
  weapon: Weapon,
  attacker?: Fighter,
): void {
  const { id, x, y, z } = victim;
  const damage = upgraded(blow, victim, 'armor');
  victim.health = Math.max(0, victim.health - damage);
  tick.emit('hurt', { victim: id, attacker: attacker?.id ?? 0, damage, x, y, z });
  if (victim.health > 0) return;
  setAction(victim, 'dead');
  victim.deaths += 1;
  if (attacker) attacker.score += 1;
  tick.emit('killed', { victim: id, attacker: attacker?.id ?? 0, weapon, x, y, z });
}

/** Adds `speed` along (dx, dz). A flight from a pad keeps its course. */
export function knockBack(victim: Fighter, dx: Fixed, dz: Fixed, speed: Fixed): void {
  if (victim.isLaunched) return;
  const distance = length(dx, dz);
  victim.vx += rescale(dx, distance, speed);
  victim.vz += rescale(dz, distance, speed);
}

/** What a heavy blow adds: it cuts the victim's action short, and takes control away for a moment. */
export function stun(victim: Fighter): void {
  if (victim.action !== 'dead') setAction(victim, 'hurt');
}
