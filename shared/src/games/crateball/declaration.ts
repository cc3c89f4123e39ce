import {
  angle,
  array,
  choosable,
  fixed,
  fx,
  int,
  oneOf,
  pulse,
  rowId,
  setting,
} from '@lockstep-arena/shared';
import type { InputOf, RowOf, SettingsOf, StateOf } from '@lockstep-arena/shared';
import { levelBodies } from '@lockstep-arena/shared/level';
import { defineLobby, type RoundTick, type WithRounds } from '@lockstep-arena/shared/lobby';
import { ball, bodies, box, capsule, physics } from '@lockstep-arena/shared/physics';
import { level } from './pitch.level.ts';

export const SEATS = 8;
export const PLAYER_RADIUS = fx('0.5');
export const PLAYER_HEIGHT = fx('1.8');
export const BALL_RADIUS = fx('1.2');
export const CRATE_SIZE = fx('1.1');

const input = { moveX: int(-7, 7), moveZ: int(-7, 7), jump: pulse, dash: pulse, kick: pulse };
const settings = {
  /** Bots fill each team up to this. */
  teamSize: choosable(setting.int(2, 0, 4)),
  goalsToWin: choosable(setting.int(5, 1, 99)),
  roundTime: choosable(setting.seconds(180, 1, 3600)),
  cheerTime: setting.seconds(3, '0.1', 10),
  /** At a kick-off, the ball drops this much nearer to Blue's goal. */
  headStart: setting.fixed(0, -25, 25),
  towerHeight: choosable(setting.int(4, 0, 8)),
  gravity: setting.acceleration(24, 1, 100),
  runSpeed: setting.speed(9, 1, 20),
  grip: setting.acceleration(70, 1, 500),
  jumpSpeed: setting.speed(10, 1, 20),
  dashSpeed: setting.speed(20, 1, 30),
  dashTime: setting.seconds('0.2', 0, 1),
  dashCooldown: setting.seconds('1.5', 1, 10),
  kickSpeed: setting.speed(20, 1, 40),
  kickCooldown: setting.seconds('0.5', 0, 10),
};
const hostSets = { teamSize: [0, 1, 2, 3, 4], goalsToWin: [1, 3, 5, 10], towerHeight: [0, 4, 8] };
export const lobby = defineLobby({ seats: SEATS, input, settings, hostSets, teams: ['Red', 'Blue'] });

const player = {
  seat: int(0, SEATS - 1),
  team: int(0, 1),
  facing: angle,
  dashWait: int(0),
  kickWait: int(0),
};
export const declaration = {
  state: {
    goals: array(2, int(0)),
    /** By team, the participant who last touched the ball. A goal is theirs. */
    lastTouches: array(2, rowId),
    ticksLeft: int(0),
    /** Counts down from a goal to the next kick-off. */
    cheerTicks: int(0),
    world: physics(),
    pitch: levelBodies(level),
    /** The bars that turn. */
    blocks: bodies(32, { width: fixed }, ({ width }) => ({
      type: 'kinematic',
      shape: box(width, fx(1), fx(1)),
    })),
    players: bodies(SEATS, player, {
      type: 'character',
      shape: capsule(PLAYER_RADIUS, PLAYER_HEIGHT),
      mass: fx(4),
    }),
    balls: bodies(
      1,
      {},
      { shape: ball(BALL_RADIUS), bounce: fx('0.7'), damping: fx('0.9'), gravityScale: fx('0.6') },
    ),
    crates: bodies(64, {}, { shape: box(CRATE_SIZE, CRATE_SIZE, CRATE_SIZE), mass: fx('0.3') }),
  },
  events: {
    acted: { player: rowId, act: oneOf('jump', 'dash', 'kick') },
    kicked: { x: fixed, y: fixed, z: fixed },
    scored: { team: int(0, 1), scorer: rowId, x: fixed, y: fixed, z: fixed },
  },
  playerFigures: { goals: int(0), kicks: int(0) },
  roundFigures: { red: int(0), blue: int(0) },
  reasons: ['goals', 'time'] as const,
};

export type Crateball = WithRounds<typeof lobby, typeof declaration>;
export type State = StateOf<Crateball>;
export type Player = RowOf<Crateball, 'players'>;
export type Input = InputOf<Crateball>;
export type Settings = SettingsOf<Crateball>;
export type GameTick = RoundTick<Crateball>;

/** Red attacks toward +x, and Blue toward -x. */
export function forwardOf(team: number): number {
  return team === 0 ? 1 : -1;
}

/** Everyone in the round has one. */
export function playerIn({ players }: State, seat: number): Player {
  return players.find((player) => player.seat === seat)!;
}
