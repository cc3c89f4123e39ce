// What players do to the ball and the crates.
import { cos, distance, type Fixed, fx, mul, sin, type Vector } from '@lockstep-arena/shared';
import type { Participant } from '@lockstep-arena/shared/lobby';
import {
  BALL_RADIUS,
  type Crateball,
  type GameTick,
  type Player,
  PLAYER_RADIUS,
  type State,
} from './declaration.ts';

const KICK_REACH = fx('2.1');
const TOUCH_REACH = BALL_RADIUS + PLAYER_RADIUS + fx('0.2');
const LOFT = fx('0.35');

/** Sends all that is loose near the foot the way that the player faces, and a little upward. */
export function kick(state: State, player: Player, kicker: Participant<Crateball>, tick: GameTick): void {
  const { x, y, z, facing } = player;
  const foot = { x: x + cos(facing), y, z: z + sin(facing) };
  const pushOf = (speed: Fixed): Vector => ({
    x: mul(cos(facing), speed),
    y: mul(LOFT, speed),
    z: mul(sin(facing), speed),
  });

  const [ball] = state.balls;
  if (distance(ball, foot) <= KICK_REACH) {
    state.world.push(ball, pushOf(tick.settings.kickSpeed));
    state.lastTouches[kicker.team] = kicker.id;
    kicker.figures.kicks += 1;
    tick.emit('kicked', ball);
  }
  for (const crate of state.crates) {
    if (distance(crate, foot) > KICK_REACH) continue;
    state.world.push(crate, pushOf(tick.settings.kickSpeed >> 3));
    tick.emit('kicked', crate);
  }
}

/** A goal can be dribbled in, as well as kicked. */
export function noteTouch(state: State, player: Player, { id, team }: Participant<Crateball>): void {
  const [ball] = state.balls;
  if (distance(ball, player) <= TOUCH_REACH) state.lastTouches[team] = id;
}
