import { angleToAim } from '@lockstep-arena/shared/games/arena/index.ts';
import type { Page } from '@playwright/test';
import { expect, test } from '../../support/fixtures.ts';
import { PHONE } from '../../support/layout.ts';
import { EMPTY_ARENA, Observer } from './observer.ts';

test.use({ paints: false });

test.beforeEach(({ room }) => {
  room.link = EMPTY_ARENA;
});

function expectLocked(page: Page, isLocked: boolean): Promise<void> {
  return expect
    .poll(() => page.evaluate(() => document.pointerLockElement !== null), { intervals: [30] })
    .toBe(isLocked);
}

test('V locks the mouse, which turns the fighter, and the chat and the Menu free it', async ({ room }) => {
  const player = await room.join();
  const seen = await Observer.of(room, player);
  const { page } = player;
  const look = (movementX: number): Promise<void> =>
    page.locator('.game').evaluate((surface, movementX) => {
      surface.dispatchEvent(new PointerEvent('pointermove', { pointerType: 'mouse', movementX }));
    }, movementX);
  await page.locator('.game-hud').waitFor();
  await page.mouse.move(200, 200);
  await page.keyboard.press('KeyV');
  await expectLocked(page, true);
  await page.mouse.down();
  await seen.expectHeld({ fire: true });
  await page.mouse.up();
  const { aim } = seen.inputs.at(-1);
  // At the usual sensitivity, this is a quarter turn.
  await look(628);
  await seen.expectHeld({ aim: (aim + 128) % 512 });

  await page.keyboard.press('KeyT');
  await expectLocked(page, false);
  await page.keyboard.press('Escape');
  await page.mouse.down();
  await expectLocked(page, true);
  await look(-1256);
  // The click that took the lock is no shot.
  await seen.expectHeld({ aim: (aim + 384) % 512, fire: false });
  await page.mouse.up();
  await page.keyboard.press('Escape');
  await expectLocked(page, false);
  await page.getByLabel('Sensitivity').fill('0.75');

  await room.enter(player);
  await page.locator('.game-hud').waitFor();
  await page.keyboard.press('Escape');
  await page.getByLabel('Shoulder view').check();
  await expect(page.getByLabel('Sensitivity')).toHaveValue('0.75');
});

test('a thumb and the right stick turn the fighter, and neither fires', async ({ room }) => {
  const player = await room.join({ context: PHONE });
  const seen = await Observer.of(room, player);
  const { page } = player;
  const session = await page.context().newCDPSession(page);
  const aimNow = (): number | undefined => seen.inputs.at(-1)?.aim;
  await page.locator('#options-toggle').tap();
  await page.getByLabel('Shoulder view').tap();
  await page.locator('#options-toggle').tap();
  await expect(page.locator('[data-button=fire]')).toBeVisible();

  const start = angleToAim(seen.fighter.facing);
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 190, y: 300 }] });
  await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: 302, y: 300 }] });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await seen.expectHeld({ aim: (start + 64) % 512 });
  await page.evaluate(() => {
    navigator.getGamepads = () => [{ mapping: 'standard', axes: [0, 0, 1, 0], buttons: [] } as never];
  });
  await expect.poll(aimNow).not.toBe((start + 64) % 512);
  expect(seen.countTaps('fire')).toBe(0);
});
