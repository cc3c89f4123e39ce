import type { Player as Row } from '@lockstep-arena/shared/games/crateball/declaration.ts';
import { downloadsOf, kilobytesOf } from '../../support/downloads.ts';
import { expect, test } from '../../support/fixtures.ts';
import type { Player } from '../../support/player.ts';

const ALONE = { game: 'crateball', 'set.teamSize': '0', 'set.towerHeight': '0' };

async function ownRow(player: Player): Promise<Row> {
  return (await player.state()).players[0];
}

test.use({ paints: false });

test('running is drawn before the match has it, and a key shows the colliders', async ({ room }) => {
  const player = await room.join({ link: { ...ALONE, net: 'far' } });
  const { page } = player;
  await player.waitFor(({ stats }) => stats.roundTripMs);
  const isDrawnAhead = async (): Promise<boolean> => {
    await expect.poll(() => ownRow(player)).toMatchObject({ vx: 0, isGrounded: true });
    await player.waitFrames(10);
    return page.evaluate(async () => {
      const own = (): Row => window.lockstep.state().players[0];
      const { id, x } = own();
      const from = window.lockstep.drawn(id).x;
      window.lockstepSeat.input({ moveX: 7 });
      while (window.lockstep.drawn(id).x < from + 0.01) await new Promise(requestAnimationFrame);
      window.lockstepSeat.input({});
      return own().x === x;
    });
  };
  // A draw that comes very late can miss the lead.
  await expect.poll(isDrawnAhead).toBe(true);

  const drawCalls = async (): Promise<number> => (await player.read()).stats.drawCalls;
  await player.waitFrames(40);
  const plain = await drawCalls();
  await page.keyboard.press('KeyO');
  await expect.poll(drawCalls).toBeGreaterThan(plain + 8);
  await page.keyboard.press('KeyO');
  await expect.poll(drawCalls).toBeLessThan(plain + 4);
});

test('a round runs from the lobby to a result, and a rematch follows', async ({ room }) => {
  const player = await room.join({ link: { game: 'crateball', 'set.lobby': '1', 'set.roundTime': '1' } });
  const { page } = player;
  const ready = page.locator('.lobby [data-action=ready]');
  await ready.click();
  await expect(page.locator('.headline')).toContainText('0:00');
  await expect(page.locator('.lobby')).toContainText('A draw 0–0');
  await expect(page.locator('.lobby')).toContainText('Time is up');
  await ready.click();
  await expect.poll(async () => (await player.state()).lobbyRound).toBe(2);
});

test('a banner outlasts a slow draw, and the right Shift dashes', async ({ room }) => {
  const player = await room.open();
  const { page } = player;
  // Holds up the first draw that has the banner for longer than the banner lasts, and counts the draws that follow with it.
  await page.addInitScript(() => {
    window.bannerDraws = 0;
    const watch = (): void => {
      if (document.querySelector('.hud-banner:not([hidden])') && window.bannerDraws++ === 0)
        for (const end = performance.now() + 3200; performance.now() < end;);
      requestAnimationFrame(watch);
    };
    watch();
  });
  await room.enter(player, { link: ALONE });
  await page.waitForFunction(() => window.bannerDraws >= 8);
  await expect(page.locator('.hud-banner strong')).toHaveText('Red attacks →');
  await expect(page.locator('.hud-banner')).toBeHidden();

  // A bot may have stood in meanwhile, and dashed.
  const dashWait = async (): Promise<number> => (await ownRow(player)).dashWait;
  await expect.poll(dashWait).toBe(0);
  await expect.poll(() => page.keyboard.press('ShiftRight').then(dashWait)).toBeGreaterThan(0);
});

test('the page says that it is loading while the engine downloads', async ({ room }) => {
  const player = await room.open();
  let allow: () => void;
  const isAllowed = new Promise<void>((resolve) => (allow = resolve));
  await player.page.route(/\.wasm$/, (route) => isAllowed.then(() => route.continue()));
  await player.page.goto(room.linkFor(player, { link: ALONE }), { waitUntil: 'commit' });
  await expect(player.page.locator('#status')).toContainText('Loading Crateball…');
  await expect(player.page.locator('#status-progress')).toBeVisible();
  allow();
  await player.playing();
  await expect(player.page.locator('.asset-progress')).toHaveJSProperty('value', 1);
  await player.waitFrames(40);
  await expect(player.page.locator('.asset-failures li')).toHaveCount(0);
  expect(kilobytesOf(await downloadsOf(player))).toBeLessThan(1250);
});
