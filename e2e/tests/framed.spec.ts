import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from '../support/fixtures.ts';
import { startGameServer } from '../support/game-server.ts';

test.use({ paints: false });

test('it plays in the frame of a site that FRAME_ANCESTORS names, denied forms and gamepads, and keeps the wheel', async ({
  room,
}) => {
  const portal = createServer((request, response) =>
    response.writeHead(200, { 'Content-Type': 'text/html' }).end(
      `<body style="height: 3000px; margin: 0">
        <iframe src="${request.url === '/' ? relay.url : room.url}?quality=low" width="400" height="600"
          sandbox="allow-scripts allow-same-origin" allow="gamepad 'none'"></iframe>`,
    ),
  ).listen(0, '127.0.0.1');
  await once(portal, 'listening');
  const origin = `http://127.0.0.1:${portal.address().port}`;
  const relay = await startGameServer({ FRAME_ANCESTORS: origin });

  try {
    const { page } = await room.open({ context: { viewport: { width: 480, height: 620 } } });
    await page.goto(origin);
    const frame = page.frames()[1];
    await frame.locator('#code').fill('NOSUCHROOM');
    await frame.locator('#code').press('Enter');
    await frame.getByRole('button', { name: 'Main menu' }).click();
    await frame.getByRole('button', { name: 'Quick play' }).click();
    await frame.waitForFunction(() => window.lockstep.stats.drawCalls > 0);

    await page.mouse.move(200, 300);
    await page.mouse.wheel(0, 300);
    // The same turn beside the frame does scroll, and comes after the first.
    await page.mouse.move(450, 300);
    await page.mouse.wheel(0, 7);
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(7);

    const refusal = page.waitForEvent('requestfailed', (request) => request.url().startsWith(room.url));
    await page.goto(`${origin}/a-relay-that-names-no-site`);
    expect((await refusal).failure().errorText).toContain('BLOCKED');
  } finally {
    await relay.stop();
    portal.close().closeAllConnections();
  }
});
