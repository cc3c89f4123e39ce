// What a new visitor downloads from the production build to reach quick play, for each game.
import { setTimeout } from 'node:timers/promises';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { Browsers } from '../support/browsers.ts';
import {
  downloadsOf,
  isOfflinePractice,
  isSaving,
  kilobytesOf,
  quickPlay,
  scriptsAmong,
} from '../support/downloads.ts';
import { buildIfStale, startGameServer } from '../support/game-server.ts';
import type { Player } from '../support/player.ts';
import { until } from '../support/programs.ts';
import { TestRoom } from '../support/test-room.ts';
import { type Findings, rounded } from './benchmark.ts';

const QUIET_MS = 3000;

/** Until the page has fetched nothing for a while, since models arrive after play has begun. */
async function settled(player: Player): Promise<void> {
  const { length } = await downloadsOf(player);
  await setTimeout(QUIET_MS);
  if ((await downloadsOf(player)).length > length) await settled(player);
}

export async function run(): Promise<Findings> {
  buildIfStale();
  const server = await startGameServer();
  const browsers = new Browsers();
  const rows: Findings['rows'][number][] = [];
  try {
    for (const { id } of games) {
      const room = new TestRoom(server.url, browsers);
      const player = await room.open();
      await quickPlay(player, server.url, id);
      await player.playing();
      await until(async () => (await downloadsOf(player)).some(isOfflinePractice), 'offline practice');
      await settled(player);
      const downloads = await downloadsOf(player);
      rows.push({
        game: id,
        scriptKb: rounded(kilobytesOf(scriptsAmong(downloads)), 1),
        offlinePracticeKb: rounded(kilobytesOf(downloads.filter(isOfflinePractice)), 1),
        savingKb: rounded(kilobytesOf(downloads.filter(isSaving)), 1),
        firstLoadKb: rounded(kilobytesOf(downloads), 1),
        largestFileKb: rounded(Math.max(...downloads.map((file) => kilobytesOf([file]))), 1),
        files: downloads.length,
      });
      await room.close();
    }
  } finally {
    await browsers.close();
    await server.stop();
  }
  return { rows };
}
