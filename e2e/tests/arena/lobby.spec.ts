import type { Locator, Page } from '@playwright/test';
import { expect, test } from '../../support/fixtures.ts';
import { pressGamepad } from './observer.ts';

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const GAMEPAD = { A: 0, Start: 9, left: 14 };
const MARKUP = '<b>Bo</b>';

const lobbyOf = (page: Page): Locator => page.getByRole('dialog', { name: 'Lobby' });
const button = (page: Page, name: string): Locator =>
  lobbyOf(page).getByRole('button', { name, exact: true });
const team = (page: Page, name: string): Locator =>
  lobbyOf(page).getByRole('list', { name }).getByRole('listitem');

test("the lobby's screen works by mouse, keys, touch and gamepad @slow", async ({ room }) => {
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
    await button(guest, 'Ready').tap();
    await expect(lobbyOf(host)).toContainText('Waiting for you');
    await button(host, 'Ready').click();
    await expect(lobbyOf(host)).toBeHidden();
  });

  await test.step('the result shows, and the host starts a rematch by gamepad', async () => {
    await expect(lobbyOf(guest).getByRole('heading', { level: 2 })).toHaveText('A draw');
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
    await expect(team(host, 'Blue')).toHaveCount(1);
    await expect(
      guest
        .getByText(/removed you/i)
        .filter({ visible: true })
        .first(),
    ).toBeVisible();
  });
});
