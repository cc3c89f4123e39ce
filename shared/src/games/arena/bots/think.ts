// A bot decides a few times a second whom to fight and where to go, and works the controls on every tick.
import { angleOf, degrees, fx, length, mul, quotient, sin } from '@lockstep-arena/shared';
import { angleToAim } from '../aim.ts';
import { FIGHTER_HEIGHT } from '../body.ts';
import type { Fighter, Input, Monster, World } from '../declaration.ts';
import { isFightOn } from '../phases.ts';
import type { ArenaTick } from '../scratch.ts';
import { canSee, isNear } from '../sight.ts';
import { planDeathmatch } from './deathmatch.ts';
import { planHorde } from './horde.ts';
import { hasArrived, steerBot } from './route.ts';

const PLAN_TICKS = 8;
/** Bots hold their fire until they would be on their target's screen. */
const FIRING_RANGE = fx(16);
/** How fast the aim sways, in angle a tick. */
const SWAY_RATE = degrees(11);
const BEAT_SECONDS = '0.5';
// The chance of each move on a tick when it makes sense.
const SLASH_CHANCE = fx('0.12');
const DASH_CHANCE = fx('0.01');
const JUMP_CHANCE = fx('0.008');
const ESCAPE_CHANCE = fx('0.2');

export function think(world: World, tick: ArenaTick, bot: Fighter): Input {
  const { settings, random } = tick;
  const input = tick.scratch.botInput;
  const isHorde = settings.mode === 'horde';
  const isDue = (tick.number + bot.seat) % PLAN_TICKS === 0 || (bot.action === 'move' && hasArrived(bot));
  if (isDue && bot.action !== 'dead' && !bot.isLaunched)
    (isHorde ? planHorde : planDeathmatch)(world, tick, bot);
  steerBot(bot, input);

  const target = isHorde ? world.monsters.get(bot.botTarget) : world.fighters.get(bot.botTarget);
  const isInSight =
    target !== undefined &&
    target.health > 0 &&
    bot.health > 0 &&
    isFightOn(world) &&
    isNear(bot, target, FIRING_RANGE, FIRING_RANGE) &&
    canSee(tick, bot, target);
  // Attention fades as it builds, so a glimpse of cover or a change of target does not reset it.
  bot.botSightTicks = isInSight
    ? Math.min(bot.botSightTicks + 1, 2 * settings.botReactionTicks)
    : Math.max(0, bot.botSightTicks - 1);
  const isFighting = isInSight && bot.botSightTicks >= settings.botReactionTicks;
  const isWalking = input.moveX !== 0 || input.moveZ !== 0;
  const slashReach = isHorde ? settings.hordeSlashReach : settings.slashReach;

  input.aim = angleToAim(
    isInSight ? aimAt(tick, bot, target) : isWalking ? angleOf(input.moveX, input.moveZ) : bot.facing,
  );
  input.fire = isFighting && (isHorde || isInBurst(tick, bot));
  input.shoot = false;
  input.slash = isFighting && isNear(bot, target, slashReach, FIGHTER_HEIGHT) && random.chance(SLASH_CHANCE);
  input.dash = isFighting && isWalking && random.chance(bot.isWading ? ESCAPE_CHANCE : DASH_CHANCE);
  input.jump = isFighting && random.chance(bot.isWading ? ESCAPE_CHANCE : JUMP_CHANCE);
  return input;
}

/** Against players a bot fires for two beats in three, which leaves an opening. */
function isInBurst(tick: ArenaTick, bot: Fighter): boolean {
  return (quotient(tick.number, tick.ticksIn(BEAT_SECONDS)) + bot.seat) % 3 !== 0;
}

/** Leads the target by half of what it should, and sways: a player who keeps moving is often missed. */
function aimAt({ number, settings }: ArenaTick, bot: Fighter, target: Fighter | Monster): number {
  const dx = target.x - bot.x;
  const dz = target.z - bot.z;
  const leadTicks = quotient(length(dx, dz), 2 * settings.shotSpeed);
  const sway = mul(sin(number * SWAY_RATE + bot.seat * degrees(100)), degrees(settings.botAimError));
  return angleOf(dx + target.vx * leadTicks, dz + target.vz * leadTicks) + sway;
}
