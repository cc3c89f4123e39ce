import { games } from '@lockstep-arena/shared/games/index.ts';
import { expectAccessible, tabTo } from '../support/access.ts';
import { expect, test } from '../support/fixtures.ts';
import { expectNoStrayWords } from '../support/layout.ts';
import { HAS_SHIPPED_GAMES } from '../support/manual.ts';

test.use({ paints: false });
test.skip(!HAS_SHIPPED_GAMES, 'These go by the words and the lobby of the shipped games.');

test('the menu, lobby, chat and options work by keyboard alone, and pass axe-core', async ({ room }) => {
  const { page } = await room.open({ context: { bypassCSP: true } });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const press = async (target) => {
    await tabTo(target);
    await page.keyboard.press('Enter');
  };
  await page.goto(`${room.url}?quality=low&game=${games[0].id}`);
  await button('Create a room').waitFor();
  await expectAccessible(page);
  await press(button('Create a room'));

  const lobby = page.getByRole('dialog', { name: 'Lobby' });
  await expect(lobby.locator(':focus')).toHaveCount(1);
  await expectAccessible(page);
  await press(page.locator('[data-action=ready]'));
  await expect(lobby).toBeHidden();

  await page.keyboard.press('KeyT');
  await expect(page.getByLabel('Message')).toBeFocused();
  await expectAccessible(page);
  await press(button('Thanks'));
  await expect(page.locator('#chat-log p')).toContainText('Thanks');

  await page.keyboard.press('Escape');
  await press(button('Change keys'));
  await expectAccessible(page);
  await press(button('Leave'));
  await expect(button('Quick play')).toBeVisible();
});

test('a key that the player chooses moves them, and is kept', async ({ room }) => {
  room.link = { game: 'sumo' };
  const player = await room.join();
  const { page } = player;
  await page.locator('.game-hud').waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Change keys' }).click();
  await page.getByRole('button', { name: 'Right D' }).click();
  await page.keyboard.press('KeyM');
  await expect(page.getByRole('button', { name: 'Right M' })).toBeFocused();

  await room.enter(player);
  await expect(page.locator('.controls-help')).toContainText('W A S M');
  const node = await room.node();
  const moves = () =>
    node.client
      .recording()
      .frames.flatMap(({ inputs }) => inputs)
      .map(({ packed }) => node.client.playback.match.game.inputCodec.unpack(packed).moveX);
  await player.hold('KeyD', 5);
  expect(moves().filter(Boolean)).toEqual([]);
  await player.hold('KeyM', 5);
  await expect.poll(() => Math.max(...moves())).toBeGreaterThan(0);
  await expect(page.locator('#sound')).toBeChecked();
});

test('the language follows the browser, then the menu, then the link, and only it is downloaded', async ({
  room,
}) => {
  const { page } = await room.open({ context: { locale: 'zh-CN' } });
  const first = page.locator('#menu .primary');
  await page.goto(room.url);
  await expect(first).toHaveText('快速开始');
  await page.getByLabel('语言').selectOption('en');
  await expect(first).toHaveText('Quick play');

  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.reload();
  await expect(first).toHaveText('Quick play');
  expect(requests.filter((url) => url.includes('/zh-'))).toEqual([]);

  await page.goto(`${room.url}?lang=ZH`);
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh');
  await page.goto(`${room.url}?lang=en-XA`);
  await first.waitFor();
  await expectNoStrayWords(page, 'the menu');
});
