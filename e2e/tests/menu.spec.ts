import { projectFingerprints } from '../../server/src/fingerprint.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { LAN_HOST } from '../support/browsers.ts';
import { expect, test, until } from '../support/fixtures.ts';
import { needArenaOrSumo } from '../support/shipped-games.ts';

const context = { viewport: { width: 480, height: 640 } };

async function atMenu(room, url = room.url) {
  const player = await room.open({ context });
  await player.tab.goto(`${url}?quality=low`);
  return player;
}

const roomOf = (player) => new URL(player.page.url()).searchParams.get('room');

test.use({ paints: false });

test('quick play by keyboard alone brings two strangers together, and remembers a name', async ({ room }) => {
  needArenaOrSumo();
  const [first, second] = [await atMenu(room), await atMenu(room)];
  await first.page.keyboard.press('Tab');
  await first.page.keyboard.type('Wanda Sands');
  for (const player of [first, second]) {
    await player.page.locator('#name').press('Enter');
    await player.playing();
  }
  expect(roomOf(second)).toBe(roomOf(first));
  await expect(second.page.locator('.scoreboard')).toContainText('Wanda Sands');

  await first.page.keyboard.press('Escape');
  await first.page.getByRole('button', { name: 'Leave' }).press('Enter');
  await expect(second.page.locator('.scoreboard')).not.toContainText('Wanda Sands');
  await first.page.reload();
  await expect(first.page.locator('#name')).toHaveValue('Wanda Sands');
});

test('over plain HTTP through one forwarded port, an invite is copied, and joins however it is typed', async ({
  room,
  tcpProxy,
}) => {
  const url = tcpProxy.url.replace('127.0.0.1', LAN_HOST);
  const [host, guest] = [await atMenu(room, url), await atMenu(room, url)];
  expect(await host.tab.evaluate(() => isSecureContext)).toBe(false);
  await host.page.getByRole('button', { name: 'Create a room' }).click();
  await host.playing();
  const code = roomOf(host);
  await expect(host.page.locator('#toasts')).not.toContainText('new match');
  await host.page.locator('#invite').click();
  await expect(host.page.locator('#invite')).toContainText('copied');

  const field = guest.page.locator('#code');
  await field.press('ControlOrMeta+v');
  await expect(field).toHaveValue(new RegExp(`^${url}\\?(set.lobby=1&)?room=${code}$`));
  for (const typed of [`${await field.inputValue()}.`, ` ${[...code.toLowerCase()].join(' ')} `]) {
    await field.fill(typed);
    await field.press('Enter');
    await guest.playing();
    expect(roomOf(guest)).toBe(code);
    await guest.page.goBack();
  }
});

test('the Enter that ends an IME composition does not start the game', async ({ room }) => {
  needArenaOrSumo();
  const player = await atMenu(room);
  const session = await player.page.context().newCDPSession(player.page);
  await player.page.locator('#name').fill('');
  await session.send('Input.imeSetComposition', { text: 'なまえ', selectionStart: 3, selectionEnd: 3 });
  await session.send('Input.dispatchKeyEvent', {
    type: 'keyDown',
    key: 'Enter',
    code: 'Enter',
    text: '\r',
    windowsVirtualKeyCode: 229,
  });
  await session.send('Input.insertText', { text: '名前' });
  expect((await player.read()).status).toBe('menu');
  await player.page.keyboard.press('Enter');
  await expect(player.page.locator('.scoreboard')).toContainText('名前');
});

test('a name is shown as text, and cut at 20 characters', async ({ room }) => {
  needArenaOrSumo();
  const viewer = await room.join();
  const guest = await room.open();
  const names = [
    ['<img src=x onerror=a()>', '<img src=x onerror=a'],
    ['שלום 🐙', 'שלום 🐙'],
    ['x'.repeat(10_000), 'x'.repeat(20)],
  ];
  for (const [typed, shown] of names) {
    await room.enter(guest, { link: { name: typed } });
    await expect(
      viewer.page.locator(`.scoreboard [data-seat="${(await guest.read()).seat}"] bdi`),
    ).toHaveText(shown);
    await guest.tab.evaluate(() => sessionStorage.clear());
  }
  await expect(viewer.page.locator('img')).toHaveCount(0);
});

test('each refusal is named on the page, with a way out', async ({ room }) => {
  const player = await room.open({ context });
  const status = player.page.locator('#status');
  const links = [
    [{ room: 'no!' }, 'BAD_ROOM_CODE'],
    [{ game: 'no-such-game' }, 'UNKNOWN_GAME'],
    [{ 'set.nothing': '1' }, 'BAD_SETTING'],
    [{ net: 'pigeon' }, 'BAD_SETTING'],
  ];
  for (const [link, code] of links) {
    await player.tab.goto(room.linkFor(player, { link }));
    await expect(status).toContainText(code);
  }
  await status.getByRole('button', { name: 'Main menu' }).click();
  await player.page.locator('#code').fill('NOSUCHROOM');
  await player.page.getByRole('button', { name: 'Join' }).click();
  await expect(status).toContainText('No room has this code');
  await player.page.reload();
  await status.getByRole('button', { name: 'Main menu' }).click();
  expect(new URL(player.page.url()).searchParams.get('quality')).toBe('low');
  await player.page.goBack();
  await expect(status).toContainText('No room has this code');
});

test('on a phone on its side, what is wrong with a field is said beside it', async ({ room }) => {
  needArenaOrSumo();
  const { page } = await room.open({ context: { viewport: { width: 844, height: 390 } } });
  await page.goto(`${room.url}?quality=low`);
  await page.locator('#code').fill('AB-12');
  await page.getByRole('button', { name: 'Join' }).click();
  await expect(page.locator('#join-form').getByRole('alert')).toBeInViewport({ ratio: 1 });

  const name = page.locator('#name');
  const madeUp = await name.inputValue();
  await name.clear();
  await name.pressSequentially('abcdefghijklmnopqrstuvwxyz');
  await page.keyboard.press('Home');
  await page.keyboard.type('!');
  await expect(name).toHaveValue('abcdefghijklmnopqrst');
  await expect(page.locator('#name-note')).toHaveText('Up to 20 characters.');
  await name.fill('🐙'.repeat(21));
  await expect(name).toHaveValue('🐙'.repeat(20));
  await name.fill('\u200b');
  await name.press('Enter');
  await expect(page.locator('.scoreboard')).toContainText(madeUp);
});

test('a full room says so, and offers to watch', async ({ room }) => {
  const player = await room.open({ context });
  await room.fillSeats();
  await player.tab.goto(room.linkFor(player));
  await expect(player.page.locator('#status')).toContainText('ROOM_FULL');
  await player.page.getByRole('button', { name: 'Watch' }).click();
  expect((await player.playing()).seat).toBeUndefined();
});

test('a page from before a rules change is refused, and a reload cures it', async ({ room }) => {
  const player = await room.open({ context });
  await player.page.route(
    /assets\/kit.*\.js/,
    async (route) => {
      const body = await (await route.fetch()).text();
      await route.fulfill({
        contentType: 'text/javascript',
        body: body.replaceAll(projectFingerprints().protocol, 'older'),
      });
    },
    { times: 1 },
  );
  await player.tab.goto(room.linkFor(player));
  await expect(player.page.locator('#status')).toContainText('RULES_CHANGED');
  await Promise.all([
    player.page.waitForEvent('load'),
    player.page.getByRole('button', { name: 'Reload' }).click(),
  ]);
  await player.playing();
});

test("a test can play the local seat with the game's own input, and a wrong value is named", async ({
  room,
}) => {
  const [game] = games;
  const [name, field] = Object.entries(game.input).find(([, { kind }]) => kind === 'int') ?? [];
  test.skip(!field, 'The first game has no integer input.');
  const player = await room.join();
  const node = await room.node();
  await until(() => node.client.status === 'playing', 'Node to watch');
  const input = (value) =>
    player.tab.evaluate((values) => window.lockstepSeat.input(values), { [name]: value });
  await input(field.max);
  const packed = game.inputCodec.pack({ [name]: field.max });
  await until(
    () => node.client.recording().frames.some(({ inputs }) => inputs.some((each) => each.packed === packed)),
    'the input to reach a frame',
  );
  await expect(input(field.max + 1)).rejects.toThrow(`input.${name}`);
});

test('a game is chosen by its card, with a click or the arrows, and the smallest screens show Quick play', async ({
  room,
}) => {
  test.skip(games.length < 2, 'There is nothing to choose.');
  const { page } = await atMenu(room);
  const cards = page.getByRole('radiogroup').getByRole('radio');
  await expect(cards).toHaveCount(games.length);
  await cards.last().click();
  await expect(page).toHaveURL(new RegExp(`game=${games.at(-1).id}`));
  await page.keyboard.press('ArrowLeft');
  await expect(cards.nth(-2)).toBeChecked();
  await cards.first().click();
  await expect(cards.first()).toBeChecked();
  for (const picture of await page.locator('#game-cards img').all())
    await expect(picture).not.toHaveJSProperty('naturalWidth', 0);

  for (const [width, height] of [
    [320, 568],
    [568, 280],
  ]) {
    await page.setViewportSize({ width, height });
    await page.locator('#menu').evaluate((menu) => menu.scrollTo(0, 0));
    await expect(cards.first()).toBeInViewport({ ratio: 0.99 });
    if (games.length <= 4)
      await expect(page.getByRole('button', { name: 'Quick play' })).toBeInViewport({ ratio: 0.99 });
  }
});

test('the Menu lists the controls, and M shows that the sound is off', async ({ room }) => {
  const { page } = await room.join();
  await page.locator('.game-hud').waitFor();
  const strip = await page.locator('.controls-help').allTextContents();
  await page.keyboard.press('KeyM');
  await expect(page.locator('#toasts')).toContainText('Sound off');
  await expect(page.locator('#muted')).toBeVisible();
  await page.keyboard.press('KeyM');
  await expect(page.locator('#toasts p', { hasText: 'Sound' })).toHaveText(['Sound on']);
  await expect(page.locator('#muted')).toBeHidden();
  await page.keyboard.press('Escape');
  expect(await page.locator('#controls ul:visible').allTextContents()).toEqual(strip);
});

test('M is the key that says M on any layout, and a dialog keeps its keys', async ({ room }) => {
  const player = await room.join({ link: { offline: '1', room: undefined } });
  const { page } = player;
  const session = await page.context().newCDPSession(page);
  const pressOnAzerty = (key, code) => session.send('Input.dispatchKeyEvent', { type: 'keyDown', key, code });
  const sound = page.getByRole('checkbox', { name: 'Sound', includeHidden: true });
  await pressOnAzerty(',', 'KeyM');
  await expect(sound).toBeChecked();
  await pressOnAzerty('m', 'Semicolon');
  await expect(sound).not.toBeChecked();

  await player.drop(Buffer.from('no replay'));
  await expect(page.getByRole('dialog')).toContainText('not a replay');
  for (const key of ['KeyM', 'Escape']) await page.keyboard.press(key);
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(sound).toBeHidden();
  await expect(sound).not.toBeChecked();
});
