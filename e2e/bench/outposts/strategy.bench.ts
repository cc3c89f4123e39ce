// What a battle of 10,000 units costs. docs/benchmarks.md has the results.
// `tickRatio` is the worst scene against the bare loop, and `worstTickRatio` the worst 99th percentile against its median.
import { MAP, outpostsGame } from '@lockstep-arena/shared/games/outposts/index.ts';
import { encodeFrame } from '../../../shared/src/protocol/frame-codec.ts';
import { assertWork, type Findings, median, percentile, rounded } from '../benchmark.ts';
import {
  type Battle,
  buildWall,
  openBattle,
  openBotBattle,
  reinforce,
  scatteredOrders,
  SECOND,
} from './battle.ts';
import { mostCacheBytes } from './caches.ts';
import { type Second, TimedBattle } from './timed-battle.ts';

const UNITS = 10_000;
const SECONDS_A_WALL = 5;
const MOST_CACHE_BYTES = 2_000_000;

type Work = Exclude<keyof Second, 'cpuUs' | 'bareCpuUs' | 'copiesCpuUs' | 'ticksUs'>;

interface Scene {
  readonly name: string;
  /** Makes a battle, and what its players do before each frame. */
  open(): [Battle, () => void];
  /** The seconds that are played before any counts, and those that count. */
  readonly leadIn: number;
  readonly seconds: number;
  /** A short scene is played several times, each in a new room. */
  readonly rooms: number;
  /** The least that its timed seconds must hold, on average. */
  readonly needs: Partial<Record<Work, number>>;
}

function withWalls(battle: Battle, giveOrders?: () => void): [Battle, () => void] {
  const beforeFrame = (): void => {
    if (battle.simulation.frame % (SECONDS_A_WALL * SECOND) === 0) buildWall(battle, 0);
    giveOrders?.();
  };
  return [battle, beforeFrame];
}

const WALLS = { built: 1 / SECONDS_A_WALL, searches: 1 };
const SCENES: readonly Scene[] = [
  {
    name: 'marching',
    open: () => withWalls(openBattle(UNITS)),
    leadIn: 0,
    seconds: 5,
    rooms: 6,
    needs: { ...WALLS, walking: 0.8 * UNITS },
  },
  {
    name: 'fighting',
    open: () => withWalls(openBattle(UNITS)),
    leadIn: 15,
    seconds: 30,
    rooms: 1,
    needs: { ...WALLS, fallen: 100 },
  },
  {
    name: '20 new goals a second',
    open() {
      const battle = openBattle(UNITS);
      return withWalls(battle, scatteredOrders(battle));
    },
    leadIn: 15,
    seconds: 30,
    rooms: 1,
    needs: { ...WALLS, searches: 20, ordered: 1500 },
  },
  {
    name: 'four bots',
    open: () => [openBotBattle(UNITS), () => {}],
    leadIn: 5,
    seconds: 30,
    rooms: 1,
    needs: { searches: 1, ordered: 200, fallen: 20 },
  },
];

function play({ open, leadIn, seconds }: Scene): Second[] {
  const [battle, beforeFrame] = open();
  const timed = new TimedBattle(battle);
  return Array.from({ length: leadIn + seconds }, () => timed.playSecond(beforeFrame)).slice(leadIn);
}

function measure(scene: Scene) {
  const seconds = Array.from({ length: scene.rooms }, () => play(scene)).flat();
  const mean = (figure: Exclude<keyof Second, 'ticksUs'>): number =>
    seconds.reduce((sum, second) => sum + second[figure], 0) / seconds.length;
  for (const [work, least] of Object.entries({ units: 0.9 * UNITS, ...scene.needs }))
    assertWork(scene.name, `${work} a second`, mean(work as Work), least);
  const ticksUs = seconds.flatMap((second) => second.ticksUs);
  const ticksASecond = ticksUs.length / seconds.length;
  return {
    scene: scene.name,
    units: Math.round(mean('units')),
    walking: Math.round(mean('walking')),
    'ordered/s': Math.round(mean('ordered')),
    'fallen/s': Math.round(mean('fallen')),
    'searches/s': Math.round(mean('searches')),
    'µs a tick': Math.round(mean('cpuUs') / ticksASecond),
    'bare µs': Math.round(mean('bareCpuUs') / ticksASecond),
    tickRatio: rounded(mean('cpuUs') / mean('bareCpuUs')),
    copiesRatio: rounded(mean('copiesCpuUs') / mean('bareCpuUs')),
    worstTickRatio: rounded(percentile(ticksUs, 0.99) / median(ticksUs)),
  };
}

/** What each player receives in a second, without socket headers. */
function frameBytesPerSecond(units: number, seconds = 10): number {
  const battle = openBattle(units).run();
  const giveOrders = scatteredOrders(battle);
  for (let frame = 0; frame < seconds * SECOND; frame++) {
    battle.events.length = 0;
    giveOrders();
    reinforce(
      battle.simulation,
      battle.run().events.filter((event) => event.type === 'fell'),
    );
  }
  const frames = battle.frames.slice(-seconds * SECOND);
  return Math.round(
    frames.reduce((sum, frame) => sum + encodeFrame(outpostsGame, frame).length, 0) / seconds,
  );
}

export function run(): Findings {
  const cacheBytes = mostCacheBytes(MAP.columns);
  const cacheBytesAt128 = mostCacheBytes(128);
  if (Math.max(cacheBytes, cacheBytesAt128) > MOST_CACHE_BYTES)
    throw new Error(`The caches grew to ${cacheBytes} and ${cacheBytesAt128} bytes.`);
  const frameBytesPerSecondAt600 = frameBytesPerSecond(600);
  const frameBytesPerSecondAt10000 = frameBytesPerSecond(UNITS);
  // The engine takes some hundreds of ticks to compile the rules and the bare loop.
  play({ ...SCENES[2], leadIn: 0, seconds: 15 });
  const rows = SCENES.map(measure);
  return {
    rows,
    figures: {
      tickRatio: Math.max(...rows.map((row) => row.tickRatio)),
      worstTickRatio: Math.max(...rows.map((row) => row.worstTickRatio)),
      cacheBytes,
      cacheBytesAt128,
      frameBytesPerSecondAt600,
      frameBytesPerSecondAt10000,
    },
  };
}
