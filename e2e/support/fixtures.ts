// Import `test` from here, and a test gets a `room` of its own on the production build.
import { writeFile } from 'node:fs/promises';
import { test as base } from '@playwright/test';
import { Browsers } from './browsers.ts';
import { type GameServer, startGameServer } from './game-server.ts';
import { TcpProxy } from './tcp-proxy.ts';
import { TestRoom } from './test-room.ts';

export { expect } from '@playwright/test';
export { enginesToTest } from './engines.ts';
export { until } from './programs.ts';

export const test = base.extend<
  { paints: boolean; room: TestRoom; tcpProxy: TcpProxy },
  { server: GameServer; browsers: Browsers }
>({
  server: [
    // Playwright reads a fixture's needs from this pattern, so it must be there even when empty.
    // oxlint-disable-next-line no-empty-pattern
    async ({}, use) => {
      // Every test's rooms come from one address, and on a busy machine would use up its share of one referee.
      const server = await startGameServer({ REFEREES: '4' });
      await use(server);
      await server.stop();
    },
    { scope: 'worker' },
  ],
  browsers: [
    // oxlint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const browsers = new Browsers();
      await use(browsers);
      await browsers.close();
    },
    { scope: 'worker' },
  ],
  paints: [true, { option: true }],
  room: async ({ server, browsers, paints }, use, testInfo) => {
    const room = new TestRoom(server.url, browsers);
    room.paints = paints;
    await use(room);
    // Asked first, since Playwright's screenshot adds a style, which Firefox reports as against the page's policy.
    const errors = await room.errors();
    for (const { name, tab } of testInfo.errors.length > 0 ? room.players : []) {
      await tab.screenshot().then(
        (png) => writeFile(testInfo.outputPath(`${name}.png`), png),
        () => undefined,
      );
    }
    await room.close(errors);
  },
  tcpProxy: async ({ server }, use) => {
    const proxy = await TcpProxy.start(server.url);
    await use(proxy);
    await proxy.close();
  },
});
