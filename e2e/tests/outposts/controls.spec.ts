import { fx } from '@lockstep-arena/shared';
import { baseOf } from '@lockstep-arena/shared/games/outposts/index.ts';
import { expect, test } from '../../support/fixtures.ts';
import { beside, Commander, middleOf } from './commander.ts';

const LINK = { game: 'outposts', 'set.sides': '2', 'set.armies': '12', 'set.gold': '0' };

test.use({ paints: false });

test('a mouse selects by box, click and double click, and an order shows before its frame is back', async ({
  room,
}) => {
  const player = await room.join({ link: { ...LINK, net: 'far' } });
  const commander = new Commander(player);
  const { page } = player;
  const { units } = await commander.rows();
  const middle = await commander.lookAt(middleOf(units));

  for (const [right, down] of [
    [60, 30],
    [-60, 30],
    [60, -30],
    [-60, -30],
  ]) {
    await commander.click(beside(middle, -100, 0));
    expect(await commander.selected()).toBe(0);
    await commander.drag(beside(middle, -right, -down), beside(middle, right, down));
    expect(await commander.selected()).toBe(6);
  }
  await page.keyboard.press('Shift+Digit4');
  await commander.click(await commander.lookAt(units[0]));
  expect(await commander.selected()).toBe(1);
  await page.mouse.dblclick(middle.x, middle.y);
  expect(await commander.selected()).toBe(2);
  await page.keyboard.press('Digit4');
  expect(await commander.selected()).toBe(6);

  const firstDraw = await page.evaluateHandle(() => ({
    seen: new Promise((resolve) => {
      const look = (): void => {
        const marks = document.querySelectorAll('.order-mark.is-pending:not([hidden])').length;
        const rows = window.lockstep.state()?.units as { seat: number; orderedAt: number }[];
        resolve({ marks, ordered: rows.filter(({ seat, orderedAt }) => seat === 0 && orderedAt > 0).length });
      };
      addEventListener('pointerdown', () => requestAnimationFrame(look), { once: true });
    }),
  }));
  await commander.click(beside(middle, 90, -30), 'right');
  expect(await firstDraw.evaluate(({ seen }) => seen)).toEqual({ marks: 1, ordered: 0 });
  await expect
    .poll(async () => (await commander.rows()).units.filter(({ orderedAt }) => orderedAt > 0))
    .toHaveLength(6);
  await expect(page.locator('.order-mark')).toHaveCount(0);
});

test('fingers select, order, pan, pinch and build', async ({ room }) => {
  const context = { hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } };
  const player = await room.join({ link: { ...LINK, 'set.gold': '100' }, context });
  const commander = new Commander(player);
  const { page } = player;
  const session = await page.context().newCDPSession(page);
  type Point = { x: number; y: number };
  /** The events carry their own times, so a busy machine cannot turn a swipe into a hold. */
  async function swipe(from: Point[], to: Point[], restSeconds = 0.02): Promise<void> {
    const start = Date.now() / 1000 - restSeconds;
    const steps = [
      ['touchStart', from, 0],
      ['touchMove', to, restSeconds],
      ['touchEnd', [], restSeconds],
    ] as const;
    for (const [type, points, seconds] of steps) {
      const touchPoints = points.map((point, id) => ({ ...point, id }));
      await session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: start + seconds });
    }
  }
  const tap = (at: Point): Promise<void> => swipe([at], [at]);
  const middle = await commander.pointOf('.game');
  const { units } = await commander.rows();
  const boxed = async (at: Point, reach: number): Promise<number> => {
    await swipe([beside(at, -reach, -reach)], [beside(at, reach, reach)], 0.4);
    return commander.selected();
  };

  await tap(await commander.onMinimap(middleOf(units)));
  await tap(middle);
  expect(await commander.selected()).toBe(1);
  await swipe([beside(middle, -50, 0)], [beside(middle, 50, 0)]);
  expect(await commander.selected(), 'a swipe keeps the selection').toBe(1);
  expect(await boxed(middle, 35), 'where the troops were').toBe(0);
  expect(await boxed(beside(middle, 100, 0), 60), 'where the swipe took them').toBe(6);
  await swipe(
    [beside(middle, 0, -60), beside(middle, 0, 60)],
    [beside(middle, 0, -24), beside(middle, 0, 24)],
  );
  expect(await boxed(beside(middle, 40, 0), 25), 'where the pinch took them').toBe(6);

  await tap(beside(middle, 60, -70));
  await expect
    .poll(async () => (await commander.rows()).units.filter(({ orderedAt }) => orderedAt > 0))
    .toHaveLength(6);

  await tap(await commander.onMinimap({ ...baseOf(0), x: baseOf(0).x + fx(12) }));
  await page.getByRole('button', { name: 'Tower' }).tap();
  await tap(middle);
  await expect
    .poll(async () => (await commander.rows()).buildings.map(({ kind }) => kind))
    .toEqual(['base', 'tower']);
});

test('ten thousand units take under 40 draw calls, shadows included', async ({ room }) => {
  const player = await room.open();
  const link = { game: 'outposts', 'set.armies': '10000', quality: 'high', offline: '1', room: undefined };
  await player.tab.goto(room.linkFor(player, { link }));
  await player.waitFor(({ stats }) => stats.drawCalls > 0);
  await player.page.keyboard.press('Space');
  expect(await new Commander(player).selected()).toBeGreaterThan(2000);
  const { drawCalls, entities } = (await player.read()).stats;
  expect(entities).toBeGreaterThan(9000);
  expect(drawCalls).toBeLessThan(40);
});

test('sudden death is announced', async ({ room }) => {
  const { page } = await room.join({ link: { ...LINK, 'set.suddenDeath': '5' } });
  await expect(page.locator('.strategy-coach')).toContainText('Sudden death!');
});
