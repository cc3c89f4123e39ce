import { setTimeout as delay } from 'node:timers/promises';
import { median } from '../benchmark.ts';
import { game, Load, type LoadRoom } from './load.ts';
import type { Usage } from './probed-server.ts';

const SETTLE_MS = 1000;
const WINDOW_MS = 2000;
const WARM_UP_MS = 6000;
const WARM_UP_ROOMS = 15;

export interface Scenario {
  readonly name: string;
  readonly roomCount: number;
  openRoom(): LoadRoom;
  usage(): Promise<Usage>;
  /** The same load's cost in another process, such as Redis. */
  otherCpuMicros?(): Promise<number>;
}

/** Each figure is for one player and one second. */
export interface Cost {
  readonly cpuMicros: number;
  readonly otherCpuMicros: number;
  readonly downBytes: number;
  readonly upBytes: number;
  /** The share of the inputs due that the load managed to send. */
  readonly inputShare: number;
}

/** Medians, by scenario. The scenarios take turns, so that a busy spell of the machine hits them all. */
export async function measureCosts(scenarios: readonly Scenario[], roundCount: number): Promise<Cost[]> {
  const samples = scenarios.map((): Cost[] => []);
  for (let round = 1; round <= roundCount; round++) {
    console.error(`Round ${round} of ${roundCount}`);
    for (const [index, scenario] of scenarios.entries()) {
      // A server first compiles its hot code on a few rooms. Cold, it would find them all too dear for one address.
      const isCold = round === 1 && scenarios.findIndex(({ name }) => name === scenario.name) === index;
      if (isCold) await measureCost({ ...scenario, roomCount: WARM_UP_ROOMS }, WARM_UP_MS);
      samples[index].push(await measureCost(scenario, SETTLE_MS));
    }
  }
  return samples.map((costs) => {
    const middle = (figure: keyof Cost): number => median(costs.map((cost) => cost[figure]));
    return {
      cpuMicros: middle('cpuMicros'),
      otherCpuMicros: middle('otherCpuMicros'),
      downBytes: middle('downBytes'),
      upBytes: middle('upBytes'),
      inputShare: middle('inputShare'),
    };
  });
}

async function measureCost(
  { name, roomCount, openRoom, usage, otherCpuMicros }: Scenario,
  settleMs: number,
): Promise<Cost> {
  const load = new Load(openRoom);
  const read = async (): Promise<Usage & { other: number; inputCount: number }> => ({
    other: (await otherCpuMicros?.()) ?? 0,
    ...(await usage()),
    inputCount: load.inputCount,
  });
  try {
    await load.growTo(roomCount);
    await delay(settleMs);
    const before = await read();
    await delay(WINDOW_MS);
    const after = await read();
    if (load.fault) throw new Error(`${name}, at ${roomCount} rooms, met with ${load.fault}.`);
    const playerSeconds = (load.playerCount * (after.atMs - before.atMs)) / 1000;
    const rate = (figure: keyof typeof after): number => (after[figure] - before[figure]) / playerSeconds;
    return {
      cpuMicros: rate('cpuMicros'),
      otherCpuMicros: rate('other'),
      downBytes: rate('writtenBytes'),
      upBytes: rate('readBytes'),
      inputShare: rate('inputCount') / game.framesPerSecond,
    };
  } finally {
    load.close();
  }
}
