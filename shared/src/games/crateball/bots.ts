import { distance, fx, length, rescale } from '@lockstep-arena/shared';
import { forwardOf, type GameTick, type Input, type Player, type State } from './declaration.ts';
import { GOAL_X } from './pitch.ts';

const RUN_UP = fx('1.8');

/** The bot nearest the ball gets behind it and shoots. Its team's other bots hang back. */
export function botInput({ balls, players }: State, bot: Player, { random, seats }: GameTick): Input {
  const [ball] = balls;
  const forward = forwardOf(bot.team);
  const gap = distance(bot, ball);
  const isRival = (other: Player): boolean => other.team === bot.team && seats[other.seat] !== 'present';
  const hangsBack = players.find((other) => isRival(other) && distance(other, ball) < gap);
  const aim = { x: forward * (GOAL_X + fx(2)) - ball.x, z: -ball.z };
  const behind = (part: number): number =>
    rescale(part, length(aim.x, aim.z), hangsBack ? 5 * RUN_UP : RUN_UP);
  const shoots = gap < fx('2.6') && (ball.x - bot.x) * forward > -fx(1) && random.chance(fx('0.15'));
  const way = shoots ? aim : { x: ball.x - behind(aim.x) - bot.x, z: ball.z - behind(aim.z) - bot.z };
  const [moveX, moveZ] = [way.x, way.z].map((part) =>
    rescale(part, Math.max(fx(4), length(way.x, way.z)), 7),
  );
  const dash = !hangsBack && gap > fx(8) && random.chance(fx('0.02'));
  return { moveX, moveZ, kick: shoots, dash, jump: random.chance(fx('0.01')) };
}
