import { fx } from '@lockstep-arena/shared';
import { baseOf, BUILDINGS } from '@lockstep-arena/shared/games/outposts/index.ts';
import { expect, test } from '../../support/fixtures.ts';
import { expectTidyOnEveryScreen, PHONE } from '../../support/layout.ts';
import { beside, Commander, middleOf } from './commander.ts';

const LINK = { game: 'outposts', 'set.sides': '2', 'set.armies': '12', 'set.gold': '0' };

/** Runs in the page. The arrow points at the foot of the pole, which is a tenth of the screen high. */
function isFlagClear(): boolean {
  const [tip, foot] = ['.strategy-coach', '.strategy-arrow'].map((name) =>
    document.querySelector(name)!.getBoundingClientRect(),
  );
  return (
    foot.x < tip.left || foot.x > tip.right || foot.y < tip.top || foot.y - innerHeight / 10 > tip.bottom
  );
}

/** Runs in the page. */
function wordsUnderControls(): string[] {
  const list = document.querySelector('.strategy-help dl')!;
  const a = list.getBoundingClientRect();
  return [...document.body.querySelectorAll('*')]
    .filter((each) => !list.contains(each) && each.checkVisibility({ visibilityProperty: true }))
    .filter((each) => [...each.childNodes].some((node) => node instanceof Text && node.data.trim()))
    .filter((each) => {
      const b = each.getBoundingClientRect();
      return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    })
    .map(({ textContent }) => textContent);
}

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

test('a line of walls stops where the gold does, and a tower is razed by its roof', async ({ room }) => {
  const link = { ...LINK, 'set.gold': String(BUILDINGS.tower.cost) };
  const player = await room.join({ link, context: { viewport: { width: 800, height: 600 } } });
  const commander = new Commander(player);
  const { page } = player;
  const kinds = async () => (await commander.rows()).buildings.map(({ kind }) => kind);
  const site = await commander.lookAt({ ...baseOf(0), x: baseOf(0).x + fx(12) });
  await page.keyboard.press('KeyG');
  await commander.click(site);
  await expect.poll(kinds).toEqual(['base', 'tower']);
  await page.keyboard.press('KeyX');
  // The ground behind this point is in the next cell.
  await commander.click(beside(site, 0, -55));
  await expect.poll(kinds).toEqual(['base']);

  await page.keyboard.press('KeyF');
  await expect(page.getByRole('button', { name: 'Wall' })).not.toHaveClass('is-dim');
  await commander.drag(beside(site, -380, -110), beside(site, 90, 190));
  await expect(page.locator('.strategy-coach')).toContainText('Not enough gold');
  await expect.poll(kinds).toContain('wall');
});

test('on a phone, no tip hides its flag, and the list of controls hides no words', async ({ room }) => {
  const { page } = await room.join({ link: { ...LINK, offline: '1', room: undefined }, context: PHONE });
  await page.getByRole('button', { name: 'Select all' }).tap();
  await expect(page.locator('.strategy-coach')).toContainText('white flag');
  for (const screen of [
    [320, 568],
    [360, 640],
    [667, 375],
  ]) {
    await expectTidyOnEveryScreen(page, 'with a tip', [screen]);
    await expect.poll(() => page.evaluate(isFlagClear), `at ${screen}`).toBe(true);
    await page.locator('.strategy-help summary').tap();
    expect(await page.evaluate(wordsUnderControls), `at ${screen}`).toEqual([]);
    await page.locator('.strategy-help summary').tap();
  }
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
