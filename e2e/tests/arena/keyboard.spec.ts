import { expect, test } from '../../support/fixtures.ts';
import { openHideableTab } from '../../support/hideable-tab.ts';
import { VIEWPORT } from '../../support/tab.ts';
import { EMPTY_ARENA, Observer } from './observer.ts';

test.use({ paints: false });

test.beforeEach(({ room }) => {
  room.link = EMPTY_ARENA;
});

test('physical keys move and act, whatever the layout, and the shortest tap acts once', async ({ room }) => {
  const player = await room.join();
  const seen = await Observer.of(room, player);
  const session = await player.page.context().newCDPSession(player.page);
  await expect(player.page.getByRole('list', { name: 'Controls' })).toContainText('Jump');

  for (const [code, key, held] of [
    ['KeyW', 'z', { moveX: 0, moveZ: -7 }], // AZERTY
    ['KeyD', 'e', { moveX: 7, moveZ: 0 }], // Dvorak
    ['KeyS', 'S', { moveX: 0, moveZ: 7 }], // Caps Lock
    ['ArrowLeft', 'ArrowLeft', { moveX: -7, moveZ: 0 }],
  ] as const) {
    await session.send('Input.dispatchKeyEvent', { type: 'keyDown', code, key });
    await seen.expectHeld(held);
    await session.send('Input.dispatchKeyEvent', { type: 'keyUp', code, key: key.toLowerCase() });
  }
  for (const code of ['Space', 'ShiftLeft', 'KeyF', 'KeyE'])
    await player.page.keyboard.press(code, { delay: 5 });
  await seen.expectTaps('slash', 1);
  await player.waitFrames(3);
  expect((['jump', 'dash', 'shoot', 'slash'] as const).map((name) => seen.countTaps(name))).toEqual([
    1, 1, 1, 1,
  ]);
});

test('the mouse aims at the cursor, and both buttons work at once', async ({ room }) => {
  const player = await room.join();
  const seen = await Observer.of(room, player);
  const { mouse } = player.page;
  await mouse.move(VIEWPORT.width / 2, VIEWPORT.height / 2 + 60);
  await seen.expectHeld({ aim: 128 });
  await mouse.move(VIEWPORT.width / 2 - 90, VIEWPORT.height / 2);
  await mouse.down();
  await mouse.down({ button: 'right' });
  await seen.expectTaps('slash', 1);
  await seen.expectHeld({ aim: 256, fire: true });
  await mouse.up();
  await seen.expectHeld({ fire: false });
});

test('a held key is let go on pressing Meta, on losing the focus and on switching to another tab', async ({
  room,
}) => {
  const tab = await openHideableTab();
  const player = await room.enter(room.adopt('hideable', tab));
  const seen = await Observer.of(room, player);
  await tab.key('KeyD', 'down');
  await seen.expectHeld({ moveX: 7 });
  await player.page.keyboard.press('Meta');
  await seen.expectHeld({ moveX: 0 });

  // The page stays in sight, as when another window is clicked.
  await tab.key('KeyA', 'down');
  await seen.expectHeld({ moveX: -7 });
  await tab.evaluate(() => dispatchEvent(new Event('blur')));
  await seen.expectHeld({ moveX: 0 });

  await tab.key('KeyW', 'down');
  await tab.key('KeyF', 'down');
  await seen.expectHeld({ moveX: 0, moveZ: -7, fire: true });
  await tab.hide();
  await seen.expectHeld({ moveZ: 0, fire: false });
});

test("typing in a field, or working the page's buttons by keyboard, does nothing in the game", async ({
  room,
}) => {
  const player = await room.join();
  const seen = await Observer.of(room, player);
  const { page } = player;
  const session = await page.context().newCDPSession(page);
  const field = await page.evaluateHandle(() => document.body.appendChild(document.createElement('input')));
  await field.focus();
  await page.keyboard.type('wasd ef');
  await session.send('Input.imeSetComposition', { text: 'わ', selectionStart: 1, selectionEnd: 1 });
  await page.keyboard.press('Space');
  expect(await field.inputValue()).toContain('wasd ef');

  await page.locator('#options-toggle').focus();
  for (const key of ['Space', 'ArrowLeft', 'Space', 'Shift+Tab']) await page.keyboard.press(key);
  // A letter takes the player back to the game. Once it has arrived, so has anything sent before it.
  await page.keyboard.press('KeyE');
  await seen.expectTaps('slash', 1);
  expect(seen.inputs.flatMap(Object.values).filter(Boolean)).toEqual([true]);
});

test("a key that the game binds is the game's alone, and the page stops naming it", async ({ room }) => {
  const player = await room.open();
  const { page } = player;
  await page.route(/arena-[\w-]{8}\.js$/, async (route) => {
    const script = await (await route.fetch()).text();
    const body = script.replace('KeyJ', 'KeyM').replace('KeyK', 'Enter');
    await route.fulfill({ contentType: 'text/javascript', body });
  });
  await room.enter(player, { link: { game: 'arena' } });
  await expect(page.getByRole('button', { name: 'Chat' })).toHaveAttribute('title', 'Chat (T)');
  for (const key of ['KeyM', 'Escape']) await page.keyboard.press(key);
  await expect(page.getByRole('checkbox', { name: 'Sound', exact: true })).toBeChecked();
  await expect(page.getByRole('checkbox', { name: 'Net graph N' })).toBeVisible();
});
