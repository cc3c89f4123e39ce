// Of each team, whoever is nearest the ball goes for it, and the others hang back.
import { clamp, distance, type Fixed, fx, length, ONE, rescale } from '@lockstep-arena/shared';
import type { BotTick } from '@lockstep-arena/shared/lobby';
import { type Crateball, forwardOf, type Input, type Player, playerIn, type State } from './declaration.ts';
import { GOAL_X } from './pitch.ts';

/**
 * `idleTicks` of each second go by in a daze, and `foresight` is how many ticks ahead a bot sees the ball. One that is on
 * the wrong side of the ball passes it by `berth`, so as not to push it toward its own goal.
 */
const SKILLS = {
  easy: { idleTicks: 16, foresight: 0, berth: 0, kickChance: fx('0.05'), dashChance: 0 },
  normal: { idleTicks: 0, foresight: 0, berth: 0, kickChance: fx('0.15'), dashChance: fx('0.01') },
  hard: { idleTicks: 0, foresight: 10, berth: fx('2.5'), kickChance: ONE, dashChance: fx('0.3') },
};
/** How far behind the ball a bot stands to shoot, or to cover the one who does. */
const RUN_UP = fx('1.8');
const COVER = fx(9);
const SHOOTING_RANGE = fx('2.6');
const DASHING_RANGE = fx(5);
/** Within this of where it is going, a bot eases off the stick. */
const NEAR = fx(4);
const FULL_MOVE = 7;

export function playBot(state: State, seat: number, tick: BotTick<Crateball>): Partial<Input> {
  const { idleTicks, foresight, berth, kickChance, dashChance } = SKILLS[tick.level];
  const bot = playerIn(state, seat);
  if ((tick.number + 11 * seat) % tick.ticksPerSecond < idleTicks) return {};

  const [ball] = state.balls;
  const forward = forwardOf(bot.team);
  const gap = distance(bot, ball);
  const aim = { x: forward * (GOAL_X + fx(2)) - ball.x, z: -ball.z };
  const isBehindBall = (ball.x - bot.x) * forward > -fx(1);
  if (gap < SHOOTING_RANGE && isBehindBall && bot.kickWait === 0 && tick.random.chance(kickChance))
    return { ...stickToward(aim.x, aim.z), kick: true };

  const isNearer = (other: Player): boolean => other.team === bot.team && distance(other, ball) < gap;
  const hangsBack = state.players.find(isNearer) !== undefined;
  const behind = (part: Fixed): Fixed => rescale(part, length(aim.x, aim.z), hangsBack ? COVER : RUN_UP);
  const sidestep = isBehindBall ? 0 : Math.sign(bot.z - ball.z) * berth;
  const x = clamp(ball.x + ball.vx * foresight - behind(aim.x), -GOAL_X, GOAL_X);
  const z = ball.z + ball.vz * foresight - behind(aim.z) + sidestep;
  return {
    ...stickToward(x - bot.x, z - bot.z),
    dash: !hangsBack && gap > DASHING_RANGE && tick.random.chance(dashChance),
    jump: tick.random.chance(fx('0.01')),
  };
}

function stickToward(x: Fixed, z: Fixed): Partial<Input> {
  const size = Math.max(NEAR, length(x, z));
  return { moveX: rescale(x, size, FULL_MOVE), moveZ: rescale(z, size, FULL_MOVE) };
}
