import { setTimeout as delay } from 'node:timers/promises';
import { readMetrics } from '../../../server/src/testing/read-metric.ts';
import { type Findings, rounded } from '../benchmark.ts';
import { game, Load } from './load.ts';
import { startRelay } from './probed-server.ts';
import { RelayRoom } from './relay-room.ts';

const STEP_ROOMS = 25;
const MOST_ROOMS = 500;
const SETTLE_MS = 2000;
const WINDOW_MS = 5000;
const LATENESS = 'lockstep_frame_lateness_seconds';

/** Adds rooms until, twice running, under 99% of frames are within 10 ms or the load itself falls behind. */
export async function measureCapacity(): Promise<Required<Findings>> {
  const server = await startRelay();
  const load = new Load(() => new RelayRoom(server.url, {}));
  const read = async (): Promise<number[]> => {
    const { atMs, cpuMicros } = await server.usage();
    const { user, system } = process.cpuUsage();
    const { inputCount } = load;
    const counts = await readMetrics(server.url, [`${LATENESS}_bucket{le="0.01"}`, `${LATENESS}_count`]);
    return [atMs, cpuMicros, user + system, inputCount, ...counts];
  };
  const rows: Findings['rows'][number][] = [];
  let mostPlayers = 0;
  try {
    for (let failures = 0; failures < 2 && load.rooms.length < MOST_ROOMS && !load.fault;) {
      await load.growTo(load.rooms.length + STEP_ROOMS);
      await delay(SETTLE_MS);
      const before = await read();
      await delay(WINDOW_MS);
      const [elapsedMs, cpuMicros, loadMicros, inputCount, onTimeCount, frameCount] = (await read()).map(
        (value, index) => value - before[index],
      );
      const inputShare = (inputCount * 1000) / (elapsedMs * load.playerCount * game.framesPerSecond);
      const isHeld = onTimeCount / frameCount >= 0.99 && inputShare >= 0.97 && !load.fault;
      failures = isHeld ? 0 : failures + 1;
      if (isHeld) mostPlayers = load.playerCount;
      rows.push({
        players: load.playerCount,
        'frames within 10 ms %': rounded((100 * onTimeCount) / frameCount),
        'inputs sent %': Math.round(100 * inputShare),
        'relay cores': rounded(cpuMicros / elapsedMs / 1000),
        'load cores': rounded(loadMicros / elapsedMs / 1000),
      });
      console.error(JSON.stringify(rows.at(-1)));
    }
    return { rows, figures: { mostPlayers } };
  } finally {
    load.close();
    await server.stop();
  }
}
