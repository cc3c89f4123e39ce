// What a draw costs in Chromium, on the production build, as the horde grows.
import type { CDPSession } from '@playwright/test';
import { Browsers } from '../../support/browsers.ts';
import { downloadsOf, kilobytesOf } from '../../support/downloads.ts';
import { startGameServer } from '../../support/game-server.ts';
import type { Player } from '../../support/player.ts';
import { type Parameters, TestRoom } from '../../support/test-room.ts';
import { type Findings, rounded } from '../benchmark.ts';

const WARM_UP_FRAMES = 75;
const MEASURED_FRAMES = 45;
const FULL_HORDE = { mode: 'horde', 'set.wave': '20' };

const SCENES: [name: string, pages: number, link: Parameters][] = [
  ['deathmatch', 1, { 'set.bots': '8' }],
  ['wave 1', 1, { mode: 'horde' }],
  ['wave 20', 1, FULL_HORDE],
  ['wave 20', 3, FULL_HORDE],
  ['wave 20, quality=high', 1, { ...FULL_HORDE, quality: 'high' }],
];

interface HeapNode {
  readonly selfSize: number;
  readonly children: HeapNode[];
}

function bytesIn({ selfSize, children }: HeapNode): number {
  return children.reduce((sum, child) => sum + bytesIn(child), selfSize);
}

async function scriptMs(session: CDPSession): Promise<number> {
  const { metrics } = await session.send('Performance.getMetrics');
  return (metrics.find(({ name }) => name === 'ScriptDuration')?.value ?? NaN) * 1000;
}

/** All of the browser's processes, the one that stands in for a GPU included. */
async function browserCpuMs({ page }: Player): Promise<number> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
}

function countDraws({ tab }: Player): Promise<{ draws: number; seconds: number; drawCalls: number }> {
  return tab.evaluate(async (frameCount) => {
    const [lastFrame, startMs] = [window.lockstep.frame + frameCount, performance.now()];
    let draws = 0;
    for (; window.lockstep.frame < lastFrame; draws++) await new Promise(requestAnimationFrame);
    return {
      draws,
      seconds: (performance.now() - startMs) / 1000,
      drawCalls: window.lockstep.stats.drawCalls,
    };
  }, MEASURED_FRAMES);
}

/** The figures for a draw take in the whole page: rules, network and view. */
async function measure(player: Player, pages: number): Promise<Findings['rows'][number]> {
  const session = await player.page.context().newCDPSession(player.page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  await player.waitFrames(WARM_UP_FRAMES);
  const { entities } = (await player.read()).stats;
  const [startMs, startCpuMs] = [await scriptMs(session), await browserCpuMs(player)];
  const { draws, seconds, drawCalls } = await countDraws(player);
  const scriptMsPerDraw = rounded(((await scriptMs(session)) - startMs) / draws, 1);
  const cpuMsPerDraw = Math.round(((await browserCpuMs(player)) - startCpuMs) / draws / pages);
  await session.send('HeapProfiler.startSampling', {
    includeObjectsCollectedByMinorGC: true,
    includeObjectsCollectedByMajorGC: true,
  });
  const sampled = await countDraws(player);
  const { profile } = await session.send('HeapProfiler.stopSampling');
  const kilobytesPerDraw = Math.round(bytesIn(profile.head) / 1000 / sampled.draws);
  return {
    entities,
    drawCalls,
    drawsPerSecond: Math.round(draws / seconds),
    scriptMsPerDraw,
    cpuMsPerDraw,
    kilobytesPerDraw,
  };
}

export async function run(): Promise<Findings> {
  const server = await startGameServer();
  const browsers = new Browsers();
  const rows: Findings['rows'][number][] = [];
  let firstLoadKb = 0;
  try {
    for (const [scene, pages, link] of SCENES) {
      const room = new TestRoom(server.url, browsers);
      const [first] = await Promise.all(Array.from({ length: pages }, () => room.join({ link })));
      rows.push({ scene, pages, ...(await measure(first, pages)) });
      firstLoadKb = Math.max(firstLoadKb, Math.round(kilobytesOf(await downloadsOf(first))));
      await room.close();
    }
  } finally {
    await browsers.close();
    await server.stop();
  }
  return { rows, figures: { firstLoadKb } };
}
