// A slash hurts only between its wind-up and its recovery, and each target once.
import { angleOf, degrees, shortestTurn } from '@lockstep-arena/shared';
import { slashPhase } from './actions.ts';
import { FIGHTER_HEIGHT, FIGHTER_RADIUS } from './body.ts';
import { canBeHurt, hurt, knockBack, stun, withPower } from './damage.ts';
import type { Fighter, World } from './declaration.ts';
import { blast } from './horde/blast.ts';
import { upgraded } from './levels.ts';
import type { ArenaTick } from './scratch.ts';
import { canSee, isNear } from './sight.ts';
import { areEnemies } from './teams.ts';

export function advanceSlashes(world: World, tick: ArenaTick): void {
  const { settings } = tick;
  const { roster } = tick.scratch;
  // Settled before any blow lands, so that two fighters who strike together both hit.
  let strikingSeats = 0;
  for (const fighter of roster)
    if (slashPhase(fighter, settings) === 'strike') strikingSeats |= 1 << fighter.seat;
  if (strikingSeats === 0) return;
  for (const fighter of roster) {
    if ((strikingSeats & (1 << fighter.seat)) !== 0 && settings.mode !== 'horde') fighter.shieldTicks = 0;
  }
  for (const fighter of roster) {
    if ((strikingSeats & (1 << fighter.seat)) === 0) continue;
    const damage = withPower(settings.slashDamage, fighter.powerTicks > 0, settings);
    if (settings.mode !== 'horde') slashFighters(world, tick, fighter, damage);
    else if (fighter.actionTicks === settings.slashWindUpTicks) {
      blast(tick, 'slash', fighter, upgraded(settings.hordeSlashReach, fighter, 'reach'), damage, fighter);
    }
  }
}

function slashFighters(world: World, tick: ArenaTick, fighter: Fighter, damage: number): void {
  for (const target of tick.scratch.roster) {
    const seatBit = 1 << target.seat;
    if (!areEnemies(tick, fighter, target) || (fighter.slashedSeats & seatBit) !== 0) continue;
    if (!canBeHurt(world, target) || !isInArc(tick, fighter, target)) continue;
    fighter.slashedSeats |= seatBit;
    knockBack(target, target.x - fighter.x, target.z - fighter.z, tick.settings.slashKnockback);
    hurt(tick, target, damage, 'slash', fighter);
    stun(target);
  }
}

function isInArc(tick: ArenaTick, fighter: Fighter, target: Fighter): boolean {
  const { slashReach, slashArc } = tick.settings;
  if (!isNear(fighter, target, slashReach + FIGHTER_RADIUS, FIGHTER_HEIGHT)) return false;
  // Someone who stands in the same place is hit whichever way the blade goes.
  if (isNear(fighter, target, FIGHTER_RADIUS, FIGHTER_HEIGHT)) return true;
  const turn = shortestTurn(fighter.facing, angleOf(target.x - fighter.x, target.z - fighter.z));
  return 2 * Math.abs(turn) <= degrees(slashArc) && canSee(tick, fighter, target);
}
