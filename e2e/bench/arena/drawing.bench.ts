// What a draw costs in Chromium, on the production build, as the horde grows.
import assert from 'node:assert/strict';
import type { CDPSession } from '@playwright/test';
import { Browsers } from '../../support/browsers.ts';
import { downloadsOf, kilobytesOf } from '../../support/downloads.ts';
import { buildIfStale, startGameServer } from '../../support/game-server.ts';
import type { Player } from '../../support/player.ts';
import { type Parameters, TestRoom } from '../../support/test-room.ts';
import { type Findings, rounded } from '../benchmark.ts';

const WARM_UP_FRAMES = 75;
const MEASURED_FRAMES = 45;
const DEATHMATCH = { 'set.bots': '8', 'set.scoreLimit': '1000' };
const FULL_HORDE = { mode: 'horde', 'set.wave': '20' };

interface Scene {
  readonly name: string;
  readonly link: Parameters;
  readonly pages?: number;
  readonly warmUpFrames?: number;
  /** The fewest rows that these tables must have while it is measured. */
  readonly rows: Readonly<Record<string, number>>;
}

const SCENES: Scene[] = [
  { name: 'deathmatch', link: DEATHMATCH, rows: { fighters: 8 } },
  // By then the engine has compiled what runs only once a draw.
  { name: 'deathmatch, after a minute', link: DEATHMATCH, rows: { fighters: 8 }, warmUpFrames: 900 },
  { name: 'wave 8', link: { mode: 'horde', 'set.wave': '8' }, rows: { monsters: 100 } },
  { name: 'wave 20', link: FULL_HORDE, rows: { monsters: 1500 } },
  { name: 'wave 20', link: FULL_HORDE, rows: { monsters: 1500 }, pages: 3 },
  { name: 'wave 20, quality=high', link: { ...FULL_HORDE, quality: 'high' }, rows: { monsters: 1500 } },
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

interface Span {
  readonly draws: number;
  readonly seconds: number;
  /** One for each picture, and one for each shadow map. */
  readonly clears: number;
}

/** It allocates nothing at a draw, since that would be counted. */
function playSpan({ tab }: Player): Promise<Span> {
  return tab.evaluate(async (frameCount) => {
    const { prototype } = WebGL2RenderingContext;
    const { clear } = prototype;
    const [lastFrame, startMs] = [window.lockstep.frame + frameCount, performance.now()];
    let [draws, clears] = [0, 0];
    prototype.clear = function (mask) {
      clears++;
      clear.call(this, mask);
    };
    await new Promise<void>((resolve) => {
      const counter = {
        count(): void {
          draws++;
          if (window.lockstep.frame < lastFrame) requestAnimationFrame(counter.count);
          else resolve();
        },
      };
      requestAnimationFrame(counter.count);
    });
    prototype.clear = clear;
    return { draws, clears, seconds: (performance.now() - startMs) / 1000 };
  }, MEASURED_FRAMES);
}

function checkDrawn({ name, link }: Scene, { draws, clears }: Span): void {
  const passes = link.quality === 'high' ? 2 : 1;
  assert(
    clears >= passes * draws,
    `${name}: ${draws} draws made ${clears} passes, and each should make ${passes}.`,
  );
}

async function checkPlaying({ name, rows }: Scene, players: Player[]): Promise<void> {
  for (const { tab } of players) {
    const found = await tab.evaluate((tables) => {
      const state = window.lockstep.state() ?? {};
      const counts = tables.map((table) => (state[table] as unknown[]).length);
      return { status: window.lockstep.status, phase: state.lobbyPhase, counts };
    }, Object.keys(rows));
    assert(
      found.status === 'playing' && found.phase === 'playing',
      `${name}: a page is ${found.status}, in the phase ${found.phase}.`,
    );
    for (const [index, [table, fewest]] of Object.entries(rows).entries())
      assert(found.counts[index] >= fewest, `${name}: it has only ${found.counts[index]} ${table}.`);
  }
}

/** The figures for a draw take in the whole page: rules, network and view. */
async function measure(scene: Scene, players: Player[]): Promise<Findings['rows'][number]> {
  const [player] = players;
  const session = await player.page.context().newCDPSession(player.page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  await player.waitFrames(scene.warmUpFrames ?? WARM_UP_FRAMES);
  await checkPlaying(scene, players);
  const { entities, drawCalls } = (await player.read()).stats;
  const [startMs, startCpuMs] = [await scriptMs(session), await browserCpuMs(player)];
  const timed = await playSpan(player);
  const { draws, seconds } = timed;
  const scriptMsPerDraw = rounded(((await scriptMs(session)) - startMs) / draws, 1);
  const cpuMsPerDraw = Math.round(((await browserCpuMs(player)) - startCpuMs) / draws / players.length);
  await session.send('HeapProfiler.startSampling', {
    includeObjectsCollectedByMinorGC: true,
    includeObjectsCollectedByMajorGC: true,
  });
  const sampled = await playSpan(player);
  const { profile } = await session.send('HeapProfiler.stopSampling');
  const kilobytesPerDraw = rounded(bytesIn(profile.head) / 1000 / sampled.draws, 1);
  for (const span of [timed, sampled]) checkDrawn(scene, span);
  await checkPlaying(scene, players);
  return {
    entities,
    drawCalls,
    drawsPerSecond: Math.round(draws / seconds),
    scriptMsPerDraw,
    cpuMsPerDraw,
    kilobytesPerDraw,
    kilobytesPerSecond: Math.round((kilobytesPerDraw * sampled.draws) / sampled.seconds),
  };
}

export async function run(): Promise<Findings> {
  buildIfStale();
  const server = await startGameServer();
  const browsers = new Browsers();
  const rows: Findings['rows'][number][] = [];
  let firstLoadKb = 0;
  try {
    for (const scene of SCENES) {
      const { name, link, pages = 1 } = scene;
      const room = new TestRoom(server.url, browsers);
      const players = await Promise.all(Array.from({ length: pages }, () => room.join({ link })));
      rows.push({ scene: name, pages, ...(await measure(scene, players)) });
      firstLoadKb = Math.max(firstLoadKb, Math.round(kilobytesOf(await downloadsOf(players[0]))));
      await room.close();
    }
  } finally {
    await browsers.close();
    await server.stop();
  }
  return { rows, figures: { firstLoadKb } };
}
