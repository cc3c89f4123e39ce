// Each kind's attack lands once, at the end of its wind-up, on whoever has not got out of the way.
import { angleOf, fx, QUARTER_TURN, shortestTurn } from '@lockstep-arena/shared';
import { isAlive } from '../actions.ts';
import { GUN_HEIGHT } from '../body.ts';
import { canBeHurt, hurt, knockBack, stun } from '../damage.ts';
import type { Fighter, Monster, World } from '../declaration.ts';
import type { Traits } from '../monster-traits.ts';
import type { ArenaTick } from '../scratch.ts';
import { launchShot } from '../shots.ts';
import { canSee, groundDistance, isNear, isSheltered, nearestFighter } from '../sight.ts';
import { STEER_TICKS } from './walking.ts';

/** How far above its own head a monster can hit. Low cover is no refuge, and a good jump clears a bite. */
const OVERHEAD = fx('0.7');
/** A line of sight is costly, so each spitter looks once in this many ticks. */
const LOOK_TICKS = 2 * STEER_TICKS;

export function canAttack(
  tick: ArenaTick,
  monster: Monster,
  { reach, height }: Traits,
  prey: Fighter,
): boolean {
  if (monster.kind === 'spitter') {
    return (
      (tick.number + monster.id) % LOOK_TICKS < STEER_TICKS &&
      isNear(monster, prey, reach, reach) &&
      canSee(tick, monster, prey)
    );
  }
  // It comes well within reach first, so that one step back is not enough.
  if (!isNear(monster, prey, reach - (reach >> 2), height + OVERHEAD)) return false;
  return monster.kind !== 'brute' || !isSheltered(tick, monster, GUN_HEIGHT, prey);
}

export function strike(world: World, tick: ArenaTick, monster: Monster, traits: Traits): void {
  if (monster.kind === 'spitter') spit(world, tick, monster);
  else if (monster.kind === 'brute') slam(world, tick, monster, traits);
  else bite(world, tick, monster, traits);
}

function bite(world: World, tick: ArenaTick, monster: Monster, { reach, height, damage }: Traits): void {
  for (const fighter of tick.scratch.roster) {
    if (!isNear(monster, fighter, reach, height + OVERHEAD) || !canBeHurt(world, fighter)) continue;
    const turn = shortestTurn(monster.facing, angleOf(fighter.x - monster.x, fighter.z - monster.z));
    if (Math.abs(turn) <= QUARTER_TURN) hurt(tick, fighter, damage, 'monster');
  }
}

function slam(world: World, tick: ArenaTick, monster: Monster, { reach, height, damage }: Traits): void {
  const { x, y, z } = monster;
  tick.emit('blast', { cause: 'slam', radius: reach, kills: 0, x, y, z });
  for (const fighter of tick.scratch.roster) {
    // The shock runs through the ground, so a jump clears it.
    if (
      !fighter.isGrounded ||
      !isNear(monster, fighter, reach, height + OVERHEAD) ||
      !canBeHurt(world, fighter) ||
      isSheltered(tick, monster, GUN_HEIGHT, fighter)
    )
      continue;
    knockBack(fighter, fighter.x - x, fighter.z - z, tick.settings.slashKnockback);
    hurt(tick, fighter, damage, 'monster');
    stun(fighter);
  }
}

/** It flies where the spitter has been facing, and tilts toward the nearest fighter. */
function spit(world: World, tick: ArenaTick, monster: Monster): void {
  const prey = nearestFighter(tick, monster, isAlive);
  // Half of the table is kept for the fighters' shots.
  if (!prey || 2 * world.shots.count >= world.shots.capacity) return;
  launchShot(
    world,
    tick,
    'spit',
    monster,
    monster.facing,
    angleOf(groundDistance(monster, prey), prey.y - monster.y),
  );
}
