// A bot decides a few times a second whom to fight and where to go, and works the controls on every tick.
import { angleOf, degrees, fx, length, mul, quotient, sin } from '@lockstep-arena/shared';
import type { BotTick } from '@lockstep-arena/shared/lobby';
import { angleToAim } from '../aim.ts';
import { FIGHTER_HEIGHT } from '../body.ts';
import type { Arena, Fighter, Input, Monster, World } from '../declaration.ts';
import { isFightOn } from '../phases.ts';
import type { ArenaTick, Scratch } from '../scratch.ts';
import { canSee, isNear } from '../sight.ts';
import { planDeathmatch } from './deathmatch.ts';
import { planHorde } from './horde.ts';
import { hasArrived, steerBot } from './route.ts';
import { type Skill, SKILLS } from './skills.ts';

const PLAN_TICKS = 10;
/** Bots hold their fire until they would be on their target's screen. */
const FIRING_RANGE = fx(16);
/** How fast the aim sways, in angle a tick. */
const SWAY_RATE = degrees(11);
const BEATS_A_SECOND = 2;
// The chance of each move on a tick when it makes sense, for an agility of 1.
const SLASH_CHANCE = fx('0.06');
const DASH_CHANCE = fx('0.005');
const JUMP_CHANCE = fx('0.004');
const ESCAPE_CHANCE = fx('0.1');

export function think(world: World, seat: number, tick: BotTick<Arena, Scratch>): Input {
  const { settings, random } = tick;
  const bot = tick.scratch.fighterIn[seat];
  const skill = SKILLS[tick.level];
  const input = tick.scratch.botInput;
  const isHorde = settings.mode === 'horde';
  const isDue = (tick.number + seat) % PLAN_TICKS === 0 || (bot.action === 'move' && hasArrived(bot));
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
  const reactionTicks = quotient(settings.botReactionTicks * skill.reaction, 100);
  // Attention fades as it builds, so a glimpse of cover or a change of target does not reset it.
  bot.botSightTicks = isInSight
    ? Math.min(bot.botSightTicks + 1, 2 * reactionTicks)
    : Math.max(0, bot.botSightTicks - 1);
  const isFighting = isInSight && bot.botSightTicks >= reactionTicks;
  const isWalking = input.moveX !== 0 || input.moveZ !== 0;
  const slashReach = isHorde ? settings.hordeSlashReach : settings.slashReach;

  input.aim = angleToAim(
    isInSight ? aimAt(tick, bot, skill, target) : isWalking ? angleOf(input.moveX, input.moveZ) : bot.facing,
  );
  input.fire = isFighting && beatOf(tick, bot) < (isHorde ? skill.hordeBeats : skill.beats);
  input.shoot = false;
  input.slash =
    isFighting &&
    isNear(bot, target, slashReach, FIGHTER_HEIGHT) &&
    random.chance(skill.agility * SLASH_CHANCE);
  input.dash =
    isFighting && isWalking && random.chance(skill.agility * (bot.isWading ? ESCAPE_CHANCE : DASH_CHANCE));
  input.jump = isFighting && random.chance(skill.agility * (bot.isWading ? ESCAPE_CHANCE : JUMP_CHANCE));
  return input;
}

/** From 0 to 2. A bot holds its fire for the last ones, which leaves an opening. */
function beatOf(tick: ArenaTick, bot: Fighter): number {
  return (quotient(tick.number * BEATS_A_SECOND, tick.ticksPerSecond) + bot.seat) % 3;
}

/** Leads the target by less than it should, and sways: a player who keeps moving is often missed. */
function aimAt(
  { number, settings }: ArenaTick,
  bot: Fighter,
  skill: Skill,
  target: Fighter | Monster,
): number {
  const dx = target.x - bot.x;
  const dz = target.z - bot.z;
  const leadTicks = quotient(length(dx, dz) * skill.lead, 100 * settings.shotSpeed);
  const error = quotient(degrees(settings.botAimError) * skill.aimError, 100);
  const sway = mul(sin(number * SWAY_RATE + bot.seat * degrees(100)), error);
  return angleOf(dx + target.vx * leadTicks, dz + target.vz * leadTicks) + sway;
}
