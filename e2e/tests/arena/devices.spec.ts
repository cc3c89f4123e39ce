import type { Locator } from '@playwright/test';
import { expect, test } from '../../support/fixtures.ts';
import { EMPTY_ARENA, Observer } from './observer.ts';

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

test.use({ paints: false });

test.beforeEach(({ room }) => {
  room.link = EMPTY_ARENA;
});

async function centreOf(locator: Locator): Promise<{ x: number; y: number }> {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} is not on screen.`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

test('a phone plays with two thumbs and a button', async ({ room }) => {
  const player = await room.join({ context: PHONE });
  const seen = await Observer.of(room, player);
  const { page } = player;
  const session = await page.context().newCDPSession(page);
  const touch = (
    type: 'touchStart' | 'touchMove' | 'touchEnd',
    ...points: { x: number; y: number }[]
  ): Promise<unknown> =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  const left = await centreOf(page.locator('[data-stick=move] .touch-stick'));
  const right = await centreOf(page.locator('[data-stick=aim] .touch-stick'));
  const pushed = [
    { ...left, y: left.y - 60 },
    { ...right, x: right.x - 60 },
  ];
  const startZ = seen.fighter.z;

  await touch('touchStart', left, right);
  await touch('touchMove', ...pushed);
  await seen.expectHeld({ moveX: 0, moveZ: -7, aim: 256, fire: true });
  await expect.poll(() => seen.fighter.z).toBeLessThan(startZ);
  await touch('touchStart', ...pushed, await centreOf(page.locator('[data-button=jump]')));
  await seen.expectTaps('jump', 1);
  await seen.expectHeld({ moveZ: -7, fire: true });
  await touch('touchEnd');
  await seen.expectHeld({ moveZ: 0, fire: false });
});

test('a gamepad plays, and pulling its plug lets go', async ({ room }) => {
  const player = await room.join();
  const seen = await Observer.of(room, player);
  // No browser can be given a real gamepad from outside, so this stands in for the Gamepad API.
  const plugIn = (axes?: number[], ...pressed: number[]): Promise<void> =>
    player.page.evaluate(
      ({ axes, pressed }) => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: pressed.includes(index) }));
        navigator.getGamepads = () => [null, axes ? ({ mapping: 'standard', axes, buttons } as never) : null];
      },
      { axes, pressed },
    );
  const startX = seen.fighter.x;

  await plugIn([1, 0.05, 0, 0.4], 0);
  await seen.expectHeld({ moveX: 7, moveZ: 0, aim: 128, fire: false });
  await expect.poll(() => seen.fighter.x).toBeGreaterThan(startX);
  await expect(player.page.getByRole('list', { name: 'Controls' })).toContainText('Left stick');
  await plugIn([-0.5, 0, 0.1, 0], 7);
  await seen.expectHeld({ moveX: -3, fire: true });
  await plugIn();
  await seen.expectHeld({ moveX: 0, fire: false });
  expect(seen.countTaps('jump')).toBe(1);
});
