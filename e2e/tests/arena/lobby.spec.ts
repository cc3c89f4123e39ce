import type { Locator, Page } from '@playwright/test';
import { expect, test, until } from '../../support/fixtures.ts';
import { NodeClient } from '../../support/node-client.ts';
import { expectInSight } from '../../support/sight.ts';
import { pressGamepad } from './observer.ts';

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const GAMEPAD = { A: 0, Start: 9, left: 14 };
const MARKUP = '<b>Bo</b>';

const lobbyOf = (page: Page): Locator => page.getByRole('dialog', { name: 'Lobby' });
const button = (page: Page, name: string): Locator =>
  lobbyOf(page).getByRole('button', { name, exact: true });
const team = (page: Page, name: string): Locator =>
  lobbyOf(page).getByRole('list', { name }).getByRole('listitem');

test.use({ paints: false });

test("the lobby's screen works by mouse, keys, touch and gamepad", async ({ room }) => {
  room.link = { game: 'arena', 'set.lobby': '1', 'set.roundTime': '5', 'set.bots': '0' };
  const { page: host } = await room.join({ link: { name: 'Al' } });
  const { page: guest } = await room.join({ context: PHONE, link: { name: MARKUP } });
  await expect(team(host, 'Players').locator('bdi')).toHaveText(['Al', MARKUP]);
  await expect(button(guest, 'Sky')).toBeDisabled();
  await expect(button(guest, 'Mode: next')).toHaveCount(0);

  await test.step('a choice shows before its command has been anywhere', async () => {
    const isPressed = await button(guest, 'Mint').evaluate((swatch: HTMLElement) => {
      swatch.click();
      return swatch.ariaPressed;
    });
    expect(isPressed).toBe('true');
    await expect(button(host, 'Mint')).toBeDisabled();
  });

  await test.step('the host changes the mode by key, and keeps their place', async () => {
    await expect(button(host, 'Ready')).toBeFocused();
    await button(host, 'Mode: previous').focus();
    await host.keyboard.press('ArrowRight');
    await host.keyboard.press('Enter');
    await expect(team(host, 'Orange')).toContainText([MARKUP]);
    await expect(button(host, 'Mode: next')).toBeFocused();
  });

  await test.step('the guest changes team by touch, and both say ready', async () => {
    await button(guest, 'Join Blue').tap();
    await expect(team(host, 'Blue')).toHaveCount(2);
    await expect(lobbyOf(host)).toContainText('Everyone is on one team');
    await button(guest, 'Join Orange').tap();
    await button(guest, 'Ready').tap();
    await expect(lobbyOf(host)).toContainText('Waiting for you');
    await button(host, 'Ready').click();
    await guest.getByText('You are Orange').waitFor();
    await expect(lobbyOf(host)).toBeHidden();
  });

  await test.step('the result shows, and the host starts a rematch by gamepad', async () => {
    await expect(lobbyOf(guest).getByRole('heading', { level: 2 })).toHaveText('A draw 0–0');
    await expect(button(host, 'Rematch')).toBeFocused();
    await pressGamepad(host, GAMEPAD.left);
    await expect(button(host, 'Start now')).toBeFocused();
    await pressGamepad(host, GAMEPAD.A);
    await expect(lobbyOf(host)).toBeHidden();
    await pressGamepad(host, GAMEPAD.Start);
    await expect(lobbyOf(host)).toBeVisible();
  });

  await test.step('removing a player takes two presses', async () => {
    await button(host, 'Remove').click();
    await button(host, 'Remove?').click();
    await expect(team(host, 'Orange')).toHaveCount(0);
    await expect(
      guest
        .getByText(/removed you/i)
        .filter({ visible: true })
        .first(),
    ).toBeVisible();
  });
});

test('the results show the round as it ended, whoever then changes team or arrives', async ({ room }) => {
  room.link = { game: 'arena', mode: 'teams', 'set.lobby': '1', 'set.bots': '8', 'set.teamScoreLimit': '1' };
  const { page } = await room.join({ link: { name: 'Al' } });
  const heading = lobbyOf(page).getByRole('heading', { level: 2 });
  const rows = lobbyOf(page).getByRole('table', { name: 'Results' }).locator('tbody tr');
  await expect(lobbyOf(page)).toContainText(/Blue 1 of 4, and 3 bots.*Orange 0 of 4, and 4 bots/);
  await button(page, 'Ready').click();
  // Two may fall on one tick.
  await expect(heading).toHaveText(/^((Blue|Orange) wins \d–\d|A draw \d–\d)$/);
  await expect(lobbyOf(page)).toContainText('First to 1');
  await expect(rows.filter({ hasText: /^Bot \d/ })).toHaveCount(7);
  await expect(rows.filter({ hasText: /^Al You/ })).toHaveCount(1);
  const asEnded = [await heading.textContent(), await rows.allTextContents()];

  await button(page, 'Join Orange').click();
  const newcomer = new NodeClient(room.url, room.code, false);
  try {
    await expect(lobbyOf(page).getByRole('listitem')).toHaveCount(2);
    await expect(team(page, 'Orange').first()).toContainText('Al');
    expect([await heading.textContent(), await rows.allTextContents()]).toEqual(asEnded);
  } finally {
    newcomer.close();
  }
});

test("a host who changes a setting on every frame rebuilds a guest's view about once a second", async ({
  room,
}) => {
  room.link = { game: 'arena', 'set.lobby': '1' };
  const [host, guest] = [await room.join(), await room.join()];
  await lobbyOf(guest.page).waitFor();
  const watch = await guest.page.evaluateHandle(() => {
    const [screens, startMs] = [new Set(), performance.now()];
    const note = (): unknown => screens.add(document.querySelector('.lobby-panel') ?? 'none');
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    return () => ({ rebuilds: screens.size - 1, seconds: (performance.now() - startMs) / 1000 });
  });

  await host.page.evaluate(async () => {
    for (let presses = 0, frame = 0; presses < 31; await new Promise(requestAnimationFrame)) {
      const next = document.querySelector<HTMLElement>('[data-action=roundTime-next]');
      if (!next || window.lockstep.frame === frame) continue;
      next.click();
      [presses, frame] = [presses + 1, window.lockstep.frame];
    }
  });
  await host.waitFrames(15);
  await expect(lobbyOf(guest.page).getByRole('group', { name: 'Round time' })).toHaveText(/5:00/);
  const { rebuilds, seconds } = await watch.evaluate((read) => read());
  expect(rebuilds).toBeGreaterThan(0);
  expect(rebuilds).toBeLessThan(seconds + 3);
});

test('in the lobby each key does what the screen says, and the code is in sight', async ({ room }) => {
  room.link = { game: 'arena', mode: 'teams', 'set.lobby': '1' };
  const { page } = await room.join({ context: { viewport: { width: 640, height: 360 } } });
  const { keyboard } = page;
  const message = page.getByRole('textbox', { name: 'Message' });
  const expectChat = async (key: string, audience: string): Promise<void> => {
    await keyboard.press(key);
    await expect(message).toBeFocused();
    await expect(page.getByRole('button', { name: audience })).toBeVisible();
    await keyboard.press('Escape');
    await expect(button(page, 'Ready')).toBeFocused();
  };
  await expect(button(page, 'Ready')).toBeFocused();
  await expect(page.getByRole('button', { name: 'Chat' })).toHaveAttribute('title', /T or Enter/);
  await expectChat('Enter', 'To all');
  await expectChat('Shift+Enter', 'To team');

  await test.step('also after a click, and after the view has been built anew', async () => {
    await button(page, 'Round time: next').click();
    await expect(lobbyOf(page)).not.toContainText('3:00');
    await expectChat('Enter', 'To all');
  });

  for (const [width, height] of [
    [320, 568],
    [568, 280],
    [800, 520],
  ]) {
    await page.setViewportSize({ width, height });
    await expectInSight(lobbyOf(page).getByText(room.code, { exact: true }), `at ${width} by ${height}`);
  }

  await test.step('a button that was reached by key takes Enter, but not Shift+Enter', async () => {
    await keyboard.press('Shift+Tab');
    await expect(button(page, 'Lock')).toBeFocused();
    await expectChat('Shift+Enter', 'To team');
    await keyboard.press('Shift+Tab');
    await keyboard.press('Enter');
    await expect(lobbyOf(page)).toContainText('Locked');
  });

  await expectChat('KeyT', 'To all');
  await keyboard.press('Space');
  await expect(lobbyOf(page)).toContainText('Starting in');
});

test("a spectator's Play button keeps off the lobby", async ({ room }) => {
  room.link = { game: 'arena', 'set.lobby': '1' };
  await (await room.join()).tab.goto('about:blank');
  const { page } = await room.join({ link: { spectate: '1' } });
  const play = page.getByRole('button', { name: 'Play', exact: true });
  for (const [width, height] of [
    [800, 520],
    [320, 568],
    [640, 360],
    [1366, 650],
  ]) {
    await page.setViewportSize({ width, height });
    await expectInSight(play, `at ${width} by ${height}`);
    await expectInSight(lobbyOf(page), `at ${width} by ${height}`);
  }
});

test('back by a reload in a room that they locked, a player hears that the seat was given up', async ({
  room,
}) => {
  room.link = { game: 'arena', 'set.lobby': '1' };
  const player = await room.join();
  const { page } = player;
  const other = new NodeClient(room.url, room.code, false);
  try {
    await expect(team(page, 'Players')).toHaveCount(2);
    await button(page, 'Lock').click();
    await expect(lobbyOf(page)).toContainText('Locked');
    await player.waitFrames(30);

    // Leaving frees the seat as a minute's silence does. The tab is then made to forget that it left.
    const stored = await page.evaluate(() => ({ ...sessionStorage }));
    for (const name of ['Menu', 'Leave']) await page.getByRole('button', { name, exact: true }).click();
    await until(() => other.client.playback?.presenceOf(0) === 'empty', 'the seat to be given up');
    await page.evaluate((items) => void Object.assign(sessionStorage, items), stored);
    await page.goto(room.linkFor(player));
    await expect(page.getByText(/seat was given up.*locked/)).toBeVisible();
    await page.getByRole('button', { name: 'Watch', exact: true }).click();
    expect((await player.playing()).seat).toBeUndefined();
  } finally {
    other.close();
  }
});
