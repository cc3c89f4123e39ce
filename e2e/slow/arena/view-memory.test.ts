import { expect, type Page } from '@playwright/test';
import { afterAll, beforeAll, test } from 'vitest';
import { Browsers } from '../../support/browsers.ts';
import { type GameServer, startGameServer } from '../../support/game-server.ts';
import type { Player } from '../../support/player.ts';
import { until } from '../../support/programs.ts';
import { type Parameters, TestRoom } from '../../support/test-room.ts';

const browsers = new Browsers();
let server: GameServer;

beforeAll(async () => {
  server = await startGameServer();
});

afterAll(async () => {
  await browsers.close();
  await server.stop();
});

/** Counts what Three.js reports in `renderer.info.memory`, and more, where it is really made and freed. */
const COUNT_GL_OBJECTS = `
  window.glObjects = new Map();
  for (const kind of ['Buffer', 'Texture', 'Program', 'VertexArray', 'Framebuffer']) {
    for (const [verb, change] of [['create', 1], ['delete', -1]]) {
      const original = WebGL2RenderingContext.prototype[verb + kind];
      WebGL2RenderingContext.prototype[verb + kind] = function (object) {
        glObjects.set(this, (glObjects.get(this) ?? 0) + change);
        return original.call(this, object);
      };
    }
  }`;

const READ_GL_OBJECTS = `(() => {
  for (const context of glObjects.keys()) if (context.isContextLost()) glObjects.delete(context);
  return [...glObjects.values()];
})()`;

/** Offline, the page's clock is the relay's too, so this makes a round take a second or two. */
const HURRY = `{
  const [now, request] = [performance.now.bind(performance), requestAnimationFrame];
  performance.now = () => now() * 6;
  window.requestAnimationFrame = (callback) => request((ms) => callback(ms * 6));
}`;

async function enter(room: TestRoom, link: Parameters, script = ''): Promise<Player> {
  room.paints = false;
  const player = await room.open();
  await player.page.addInitScript(COUNT_GL_OBJECTS + script);
  return room.enter(player, { link: { game: 'arena', ...link } });
}

async function usageOf(
  page: Page,
): Promise<{ contexts: number; glObjects: number; listeners: number; nodes: number }> {
  const counts = await page.evaluate<number[]>(READ_GL_OBJECTS);
  const session = await page.context().newCDPSession(page);
  for (let pass = 0; pass < 2; pass++) await session.send('HeapProfiler.collectGarbage');
  const { jsEventListeners, nodes } = await session.send('Memory.getDOMCounters');
  return { contexts: counts.length, glObjects: counts[0], listeners: jsEventListeners, nodes };
}

test('GPU memory, listeners and elements stay flat over twenty rounds', async () => {
  const room = new TestRoom(server.url, browsers);
  const player = await enter(room, { offline: '1', 'set.bots': '8', 'set.roundTime': '5' }, HURRY);
  const usageAt = async (round: number): ReturnType<typeof usageOf> => {
    await until(async () => Number((await player.state()).lobbyRound) >= round, `round ${round}`, 600_000);
    return usageOf(player.page);
  };
  const early = await usageAt(5);
  const late = await usageAt(25);
  // An effect is uploaded when first seen, and the kill feed varies. A leak would add at least one a round.
  for (const name of ['glObjects', 'listeners', 'nodes'] as const) {
    expect(late[name] - early[name], name).toBeLessThan(15);
  }
  await room.close();
});

test('leaving and rejoining leaks nothing, for the one who does it or the one who stays', async () => {
  const room = new TestRoom(server.url, browsers);
  const stayer = await enter(room, { 'set.bots': '0' });
  const leaver = await enter(room, {});
  const { page } = leaver;
  const rejoin = async (times: number): Promise<void> => {
    for (let count = 0; count < times; count++) {
      await page.getByRole('button', { name: 'Menu' }).click();
      await page.getByRole('button', { name: 'Leave' }).click();
      await expect(stayer.page.locator('.name-plate')).toHaveCount(1, { timeout: 60_000 });
      // Typed text would stay in the browser's own history for Undo, and count as a node.
      await page.locator('#code').evaluate((field, value) => Object.assign(field, { value }), room.code);
      await page.locator('#code').press('Enter');
      await leaver.playing();
      await expect(stayer.page.locator('.scoreboard [data-seat]')).toHaveCount(2, { timeout: 60_000 });
    }
    await leaver.waitFrames(45);
  };
  await rejoin(2);
  const early = [await usageOf(stayer.page), await usageOf(page)];
  await rejoin(10);
  for (const [index, each] of [stayer.page, page].entries()) {
    expect((await usageOf(each)).contexts).toBe(1);
    // The last match's view may be held for a moment more.
    for (const name of ['glObjects', 'listeners', 'nodes'] as const) {
      const growth = async (): Promise<number> => (await usageOf(each))[name] - early[index][name];
      // Whoever rejoins starts in another place, and has other things in sight to upload.
      const most = each === page && name === 'glObjects' ? 30 : 10;
      await expect.poll(growth, { message: name, timeout: 60_000 }).toBeLessThan(most);
    }
  }
  await room.close();
});
