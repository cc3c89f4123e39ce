// What a battle of 10,000 units costs. docs/benchmarks.md explains each figure.
import { toFloat } from '@lockstep-arena/shared';
import { MAP, outpostsGame } from '@lockstep-arena/shared/games/outposts/index.ts';
import { Random } from '../../../shared/src/math/random.ts';
import { encodeFrame } from '../../../shared/src/protocol/frame-codec.ts';
import type { Frame } from '../../../shared/src/rules/frame.ts';
import { BareCrowd } from '../baseline.ts';
import { median, type Findings, rounded } from '../benchmark.ts';
import { compare, cpuMicroseconds, repeat } from '../trials.ts';
import {
  type Battle,
  buildWall,
  giveScatteredOrders,
  openBattle,
  playReinforced,
  positionsOf,
  SECOND,
} from './battle.ts';

const UNITS = 10_000;
const WALL_ROUNDS = 9;
const { ticksPerFrame } = outpostsGame;
/** Played after each restore and before the clock starts, so that a timed tick finds the caches that a match would. */
const LEAD_IN = 4;

/** Records a stretch of the battle. Each call of the result plays it again, and returns the microseconds of each tick. */
function record(battle: Battle, play: () => void): () => number[] {
  const { simulation } = battle;
  const start = simulation.snapshot();
  const first = battle.frames.length;
  battle.run(LEAD_IN);
  play();
  const frames = battle.frames.slice(first);
  return () => {
    simulation.store.load(start);
    for (const frame of frames.slice(0, LEAD_IN)) simulation.step(frame);
    return frames.slice(LEAD_IN).flatMap((frame) => timeTicks(battle, frame));
  };
}

/** A frame's checksum counts with its last tick. */
function timeTicks({ simulation }: Battle, frame: Frame): number[] {
  const marks = [process.cpuUsage()];
  simulation.step(frame, () => marks.push(process.cpuUsage()));
  simulation.checksum();
  marks[ticksPerFrame] = process.cpuUsage();
  return marks
    .slice(1)
    .map(({ user, system }, tick) => user + system - marks[tick].user - marks[tick].system);
}

function measure(
  scene: string,
  battle: Battle,
  beforeFrame?: () => void,
): Record<string, string | number> & { ratio: number; worst: number } {
  const start = battle.simulation.snapshot();
  const units = battle.state.units.count;
  const crowds: ReturnType<typeof positionsOf>[] = [];
  const playSecond = (): void => {
    for (let count = 0; count < SECOND; count++) {
      beforeFrame?.();
      crowds[count] = positionsOf(battle.run());
    }
  };
  battle.events.length = 0;
  const plainSecond = record(battle, playSecond);
  const fallen = battle.events.filter(({ type }) => type === 'fell').length;
  const bareCrowd = new BareCrowd(UNITS, Math.ceil(toFloat(MAP.halfWidth)));
  const playBare = (): void => {
    for (const crowd of crowds) {
      bareCrowd.load(crowd);
      for (let tick = 0; tick < ticksPerFrame; tick++) bareCrowd.step();
    }
  };
  const { first, second, ratio } = compare(
    () => plainSecond().reduce((sum, time) => sum + time) / (SECOND * ticksPerFrame),
    () => cpuMicroseconds(playBare) / (SECOND * ticksPerFrame),
  );

  battle.simulation.store.load(start);
  const rounds = repeat(
    record(battle, () => {
      buildWall(battle, 0);
      playSecond();
    }),
    WALL_ROUNDS,
    1,
  );
  if (!battle.events.some(({ type }) => type === 'built'))
    throw new Error(`No wall was built while ${scene}.`);
  // A tick's time is its median over the rounds, which leaves out the machine's hiccups but not the tick's own work.
  const ticks = rounds[0].map((_, tick) => median(rounds.map((times) => times[tick])));
  const worst = rounded(Math.max(...ticks) / median(ticks));
  battle.simulation.store.load(start);
  return {
    scene,
    units,
    fallen,
    'µs a tick': first,
    'bare µs': second,
    ratio,
    'dearest µs': Math.max(...ticks),
    worst,
  };
}

/** What each player receives in a second, without socket headers. */
function frameBytesPerSecond(battle: Battle, seconds: number): number {
  const random = Random.fromSeed(1);
  playReinforced(battle, 1);
  playReinforced(battle, seconds * SECOND, () => giveScatteredOrders(battle, random));
  const frames = battle.frames.slice(-seconds * SECOND);
  return Math.round(
    frames.reduce((sum, frame) => sum + encodeFrame(outpostsGame, frame).length, 0) / seconds,
  );
}

export function run(): Findings {
  const battle = openBattle(UNITS);
  playReinforced(battle, 2 * SECOND);
  const marching = measure('marching', battle);
  playReinforced(battle, 18 * SECOND);
  const fighting = measure('fighting', battle);
  const frameBytesPerSecondAt10000 = frameBytesPerSecond(battle, 10);
  const random = Random.fromSeed(2);
  const scattered = measure('20 new goals a second', battle, () => giveScatteredOrders(battle, random));
  const rows = [marching, fighting, scattered];
  return {
    rows,
    figures: {
      tickRatio: Math.max(marching.ratio, fighting.ratio),
      scatteredTickRatio: scattered.ratio,
      worstTickRatio: Math.max(...rows.map(({ worst }) => worst)),
      frameBytesPerSecondAt600: frameBytesPerSecond(openBattle(600), 10),
      frameBytesPerSecondAt10000,
    },
  };
}
