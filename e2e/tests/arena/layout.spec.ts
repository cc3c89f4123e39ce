import { expect, test } from '../../support/fixtures.ts';
import { expectNoStrayWords, expectTidyOnEveryScreen, PHONE } from '../../support/layout.ts';

test.use({ paints: false });

test('the rest between waves counts down, and its upgrades cover nothing on any screen', async ({ room }) => {
  room.link = { game: 'arena', mode: 'horde', 'set.bots': '8', offline: '1', room: undefined };
  const { page } = await room.join({ context: PHONE });
  await page.locator('.arena-card:enabled').first().waitFor();
  // Practice is paused while the Menu is open.
  await page.keyboard.press('Escape');
  await page.locator('#options').evaluate((panel) => (panel.style.display = 'none'));
  await expect(page.locator('.headline')).toHaveText(/^Wave \d+Starts in \d+$/);
  await expectTidyOnEveryScreen(page, 'upgrades');
});

test('a lobby, and the team match that it starts, cover nothing on any screen', async ({ room }) => {
  room.link = { game: 'arena', mode: 'teams', 'set.bots': '8', 'set.lobby': '1', name: 'Player 888' };
  const { page } = await room.join({ context: PHONE });
  await page.locator('.lobby.is-open').waitFor();
  await expectTidyOnEveryScreen(page, 'the lobby');
  await page.locator('[data-action=ready]').tap();
  await expect(page.locator('.scoreboard [data-seat]')).toHaveCount(8);
  await page
    .locator('#toasts p')
    .evaluateAll((toasts) => toasts.forEach((each) => each.getAnimations()[0]?.finish()));
  await page.setViewportSize(PHONE.viewport);
  await expect(page.locator('.scoreboard thead')).toBeVisible();
  const name = page.locator('.scoreboard .is-followed bdi');
  const cutPx = await name.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth);
  expect(cutPx, 'what is cut from a name that the menu made up').toBe(0);
  await expectTidyOnEveryScreen(page, 'teams');
  await expectTidyOnEveryScreen(page, 'teams', [[3840, 2160]]);
});

test('the lobby, the Menu and the editor have room for a long language', async ({ room }) => {
  room.link = { game: 'arena', mode: 'teams', 'set.lobby': '1', name: '1', lang: 'en-XA' };
  const { page } = await room.join();
  await page.locator('.lobby.is-open').waitFor();
  await page.locator('#options-toggle').click();
  await page.locator('#controls > button').click();
  await expectNoStrayWords(page, 'the Menu');
  await page.keyboard.press('Escape');
  await expectTidyOnEveryScreen(page, 'the lobby');
  await page.goto(`${room.url}?game=arena&page=editor&lang=en-XA`);
  await page.getByRole('spinbutton').first().waitFor();
  await expectNoStrayWords(page, 'the editor');
});

test("the menu offers the map editor with the arena's card", async ({ room }) => {
  const { page } = await room.open();
  await page.goto(`${room.url}?quality=low&game=arena`);
  await page.getByRole('button', { name: 'Map editor' }).click();
  await expect(page).toHaveTitle('Map editor');
  await page.goBack();
  await expect(page.getByRole('radio', { name: 'Arena' })).toBeChecked();
});
