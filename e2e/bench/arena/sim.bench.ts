// What the arena's rules cost. docs/benchmarks.md has the results.
// `tickRatio` is the worse horde against the bare loop, and `growthRatio` is ten times the monsters against 2,000.
import { arena } from '@lockstep-arena/shared/games/arena/index.ts';
import { encodeFrame } from '../../../shared/src/protocol/frame-codec.ts';
import { chooseSettings } from '../../../shared/src/rules/settings.ts';
import { Simulation } from '../../../shared/src/rules/simulation.ts';
import { BareCrowd } from '../baseline.ts';
import { assertWork, median, type Findings, rounded } from '../benchmark.ts';
import { compare, cpuMicroseconds, type Trial } from '../trials.ts';
import { memoryUse } from './memory.ts';
import {
  type ArenaSimulation,
  busyFrame,
  endlessHorde,
  livingMonsters,
  play,
  roomyArena,
  tenfoldMap,
} from './scenes.ts';

const { framesPerSecond: SECOND, ticksPerFrame } = arena;

function timePerTick(frames: number, work: () => void): number {
  return cpuMicroseconds(work) / (frames * ticksPerFrame);
}

/** The same second of a match, again and again; and the baseline on the crowd of each of its frames. */
function oneSecondOf(
  simulation: ArenaSimulation,
  fromSecond: number,
): { rules: Trial; bare: Trial; monsters: number } {
  play(simulation, fromSecond * SECOND);
  const start = simulation.snapshot();
  const crowds = Array.from({ length: SECOND }, () => {
    play(simulation, 1);
    return livingMonsters(simulation);
  });
  const end = simulation.checksum();
  const { maxMonsters } = simulation.settings;
  const scene = `${maxMonsters} monsters from second ${fromSecond}`;
  assertWork(scene, 'alive', Math.min(...crowds.map(({ x }) => x.length)), 0.9 * maxMonsters);
  const bareCrowd = new BareCrowd(simulation.settings.maxMonsters, simulation.settings.halfSize);
  return {
    monsters: simulation.state.monsters.count,
    rules() {
      simulation.restore(start);
      const time = timePerTick(SECOND, () => play(simulation, SECOND));
      if (simulation.checksum() !== end)
        throw new Error(`The timed run of "${scene}" played another second.`);
      return time;
    },
    bare: () =>
      timePerTick(SECOND, () => {
        for (const crowd of crowds) {
          bareCrowd.load(crowd);
          for (let tick = 0; tick < ticksPerFrame; tick++) bareCrowd.step();
        }
      }),
  };
}

function deathmatchTick(kind: 'players' | 'bots'): number {
  const frames = Array.from({ length: 60 * SECOND }, (_, index) =>
    kind === 'players' ? busyFrame(index + 1) : { number: index + 1, changes: [], inputs: [] },
  );
  const settings = chooseSettings(arena.settings, { bots: '8' });
  const times = Array.from({ length: 15 }, (_, seed) => {
    const simulation = new Simulation({ game: arena, settings, seed });
    let shots = 0;
    const time = timePerTick(frames.length, () => {
      for (const frame of frames) {
        for (const { type } of simulation.step(frame)) if (type === 'fired') shots++;
        simulation.checksum();
      }
    });
    assertWork(`a deathmatch of ${kind}`, 'shots', shots, 100);
    return time;
  });
  return rounded(median(times), 1);
}

/** What each of eight busy players receives in a second, while the match runs on those very frames. */
function frameBytesPerSecond(simulation: ArenaSimulation): number {
  let bytes = 0;
  for (let number = 1; number <= 5 * SECOND; number++) {
    const frame = busyFrame(number);
    simulation.step(frame);
    bytes += encodeFrame(arena, frame).length;
  }
  return Math.round(bytes / 5);
}

export function run(): Findings {
  const rows = [
    { scene: 'spread over the map', fromSecond: 2 },
    { scene: 'packed round the fighters', fromSecond: 20 },
  ].map(({ scene, fromSecond }) => {
    const { rules, bare, monsters } = oneSecondOf(endlessHorde(2000), fromSecond);
    const { first, second, ratio } = compare(rules, bare);
    return { scene, monsters, 'µs a tick': first, against: 'bare loop', 'its µs': second, ratio };
  });
  const figures = {
    ...memoryUse(endlessHorde(2000)),
    frameBytesPerSecondAt0: frameBytesPerSecond(new Simulation({ game: arena, settings: {}, seed: 1 })),
    frameBytesPerSecondAt2000: frameBytesPerSecond(endlessHorde(2000)),
    deathmatchPlayersTickUs: deathmatchTick('players'),
    deathmatchBotsTickUs: deathmatchTick('bots'),
  };
  // Last, because a second declaration in the process slows the first one's code.
  const game = roomyArena(20_000);
  const large = oneSecondOf(endlessHorde(20_000, game, tenfoldMap()), 2);
  const growth = compare(large.rules, oneSecondOf(endlessHorde(2000, game), 2).rules);
  return {
    rows: [
      ...rows,
      {
        scene: 'ten times the map',
        monsters: large.monsters,
        'µs a tick': growth.first,
        against: '2,000',
        'its µs': growth.second,
        ratio: growth.ratio,
      },
    ],
    figures: {
      tickRatio: Math.max(...rows.map(({ ratio }) => ratio)),
      growthRatio: growth.ratio,
      ...figures,
    },
  };
}
