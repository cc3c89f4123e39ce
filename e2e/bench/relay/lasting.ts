// Whether storing rooms makes frames late: the same rooms on one relay that stores them, and on one that does not.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { PROJECT_ROOT } from '../../../server/src/project-root.ts';
import { readMetrics } from '../../../server/src/testing/read-metric.ts';
import { SocketPlayer } from '../../../server/src/testing/socket-player.ts';
import { LASTING_RULEBOOK } from '../../../server/src/testing/test-rules.ts';
import { TIMING } from '../../../server/src/worlds/awake-world.ts';
import { SERVER_READY } from '../../support/game-server.ts';
import { startProgram, until } from '../../support/programs.ts';
import { assertWork } from '../benchmark.ts';
import { LIFTED_LIMITS } from './probed-server.ts';

const ROOM_COUNT = 100;
const NEVER_MS = 1e9;
const SERIES = [
  'worlds_stored_total',
  'frame_lateness_seconds_count',
  'frame_lateness_seconds_bucket{le="0.01"}',
  'frame_lateness_seconds_bucket{le="0.025"}',
].map((name) => `lockstep_${name}`);

async function measure(
  storeMs: number,
): Promise<{ copies: number; frames: number; over10Ms: number; over25Ms: number }> {
  const folder = mkdtempSync(join(tmpdir(), 'lockstep-worlds-'));
  const script = join(PROJECT_ROOT, 'server', 'src', 'testing', 'test-relay.ts');
  const settings = {
    WORLD_STORE: folder,
    STORE_MS: String(storeMs),
    MAX_NEW_WORLDS_PER_DAY: String(ROOM_COUNT),
  };
  const env = { ...process.env, ...LIFTED_LIMITS, ...settings };
  const relay = await startProgram(process.execPath, ['--import', 'tsx', script], SERVER_READY, { env });
  const players: SocketPlayer[] = [];
  try {
    for (let index = 0; index < ROOM_COUNT; index++) {
      const player = new SocketPlayer(relay.found, LASTING_RULEBOOK, {
        roomCode: `CAMP${index}`,
        choices: { isRough: '1' },
      });
      player.runsRules = false;
      players.push(player);
      await until(() => player.client.newestFrame > 0, 'a room');
    }
    await until(async () => (await readMetrics(relay.found, SERIES))[0] >= ROOM_COUNT, 'the first copies');
    const before = await readMetrics(relay.found, SERIES);
    await delay(TIMING.storeMs + 2000);
    const [copies, frames, within10, within25] = (await readMetrics(relay.found, SERIES)).map(
      (count, index) => count - before[index],
    );
    return { copies, frames, over10Ms: frames - within10, over25Ms: frames - within25 };
  } finally {
    for (const player of players) player.close();
    await relay.stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

export async function measureLasting(): Promise<Record<string, number>> {
  const [idle, storing] = [await measure(NEVER_MS), await measure(TIMING.storeMs)];
  assertWork('lasting rooms', 'copies stored', storing.copies, ROOM_COUNT);
  return {
    lastingFrames: storing.frames,
    over10MsWhileStoring: storing.over10Ms,
    over25MsWhileStoring: storing.over25Ms,
    over10MsWithout: idle.over10Ms,
    over25MsWithout: idle.over25Ms,
  };
}
