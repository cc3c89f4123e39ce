import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { downloadsOf } from '../../support/downloads.ts';
import { expect, test } from '../../support/fixtures.ts';

const DESK = { viewport: { width: 1000, height: 640 } };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const HILL = /```json\r?\n([^]*?)```/.exec(
  readFileSync(new URL('../../../docs/maps.md', import.meta.url), 'utf8'),
)![1];

const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });
const onBoard = (page: Page, kind: string): Locator => page.locator(`.editor-board .arena-plan > .${kind}`);
const fileOf = (text: string) => ({
  name: 'hill.json',
  mimeType: 'application/json',
  buffer: Buffer.from(text),
});

/** Where a place of the map is on the screen. */
function spot(page: Page, x: number, z: number): Promise<[number, number]> {
  return page.locator('.editor-board').evaluate(
    (board: SVGSVGElement, place) => {
      const point = new DOMPoint(...place).matrixTransform(board.getScreenCTM()!);
      return [point.x, point.y] as [number, number];
    },
    [x, z],
  );
}

async function drag(page: Page, [x, z, toX, toZ]: number[]): Promise<void> {
  await page.mouse.move(...(await spot(page, x, z)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, toX, toZ)), { steps: 3 });
  await page.mouse.up();
}

async function download(page: Page, name: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await file.path());
}

test.use({ paints: false });

test('a map is drawn, mended, played, kept and shared', async ({ room }) => {
  const author = await room.open({ context: DESK });
  const { page } = author;
  const problems = page.getByRole('list', { name: 'Problems' });
  await author.tab.goto(`${room.url}?quality=low`);
  const before = await downloadsOf(author);
  await button(page, 'Map editor').click();
  await expect(onBoard(page, 'spawn')).toHaveCount(4);
  expect(before.filter(({ path }) => path.includes('editor'))).toEqual([]);

  await test.step('by mouse: a platform that bots cannot reach, until it has ramps', async () => {
    await drag(page, [-4, -4, 4, 4]);
    await expect(problems).toContainText('Bots cannot reach the ground at (-4, -4)');
    await button(page, 'Ramp').click();
    await drag(page, [-2, 4, 2, 9]);
    await expect(onBoard(page, 'ramp')).toHaveCount(4);
    await expect(page.getByText('No problems')).toBeVisible();
  });

  await test.step('by keys: an overlap, which cannot be played, and is undone', async () => {
    for (const key of ['3', 'ArrowRight', 'ArrowRight', 'Enter', 'p']) await page.keyboard.press(key);
    await expect(page.getByText(/cannot be played yet.*overlaps/)).toBeVisible();
    await page.keyboard.press('Control+z');
    await expect(onBoard(page, 'cover')).toHaveCount(0);
  });

  await test.step('one key plays it and comes back, with the history', async () => {
    await page.keyboard.press('p');
    await author.playing();
    expect(await author.state()).toMatchObject({ fighters: { length: 4 }, pickups: [] });
    await page.keyboard.press('p');
    await button(page, 'Redo').click();
    await expect(onBoard(page, 'cover')).toHaveCount(4);
    await button(page, 'Remove').click();
  });

  await page.reload();
  await expect(onBoard(page, 'ramp')).toHaveCount(4);
  await button(page, 'Share').click();
  const link = await page.getByLabel('This link holds the whole map').inputValue();
  expect(JSON.parse(String(await download(page, 'Download the file'))).pieces).toHaveLength(3);

  await test.step('a friend opens the link, and goes on by touch', async () => {
    const { page: phone } = await room.open({ context: PHONE });
    await phone.goto(link);
    await expect(onBoard(phone, 'ramp')).toHaveCount(4);
    await button(phone, 'Health').tap();
    await phone.touchscreen.tap(...(await spot(phone, 12, 10)));
    await button(phone, 'Cover').tap();
    const fingers = await phone.context().newCDPSession(phone);
    const swipe = async (...strokes: number[][]): Promise<void> => {
      const points = (from: number) =>
        Promise.all(
          strokes.map(async (stroke, id) => {
            const [x, y] = await spot(phone, stroke[from], stroke[from + 1]);
            return { x, y, id };
          }),
        );
      const [start, end] = [await points(0), await points(2)];
      await fingers.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: start });
      await fingers.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: end });
      await fingers.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    };
    await swipe([4, 14, 12, 15]);
    await expect(phone.getByLabel('Width')).toHaveValue('8');
    // A pinch zooms, and places nothing.
    await swipe([-5, 0, -15, 0], [5, 0, 15, 0]);
    await expect(phone.locator('.editor-board')).not.toHaveAttribute('viewBox', /52 52$/);
    await phone.reload();
    await expect(onBoard(phone, 'cover')).toHaveCount(4);
    await expect(onBoard(phone, 'health')).toHaveCount(4);
    await phone.setViewportSize({ width: 844, height: 340 });
    await expect(button(phone, 'Erase'), 'the last tool, with the phone on its side').toBeInViewport();
  });
});

test("a host's map reaches a guest, a late joiner and a replay", async ({ room }) => {
  room.link = { game: 'arena', 'set.lobby': '1' };
  const [host, guest] = [await room.join(), await room.join()];
  const chosen = guest.page.getByRole('group', { name: 'Map' });
  const chooser = host.page.locator('.lobby input[type=file]');
  await button(host.page, 'Map: next').click();
  await expect(chosen).toContainText('Gorge');
  await expect(host.page.locator('.arena-thumbnail .pad')).toHaveCount(4);

  await chooser.setInputFiles(fileOf(HILL.replace('1.5', '15')));
  await expect(host.page.getByText(/hill.json: Line 10, column \d+: pieces\[2\].height/)).toBeVisible();
  await chooser.setInputFiles(fileOf(`\ufeff${HILL.replace(/\r?\n/g, '\r\n').replace('Hill', '<b>Hill')}`));
  await expect(chosen).toContainText('<b>Hill');
  await button(host.page, 'Start now').click();
  await expect(chosen).toBeHidden();

  const late = await room.join();
  const hill = { mapHalfSize: 18, pickups: [{ kind: 'power' }] };
  expect(await late.state()).toMatchObject(hill);
  await room.expectInSync(20);
  await button(late.page, 'Menu').click();
  const replay = await download(late.page, 'Download replay');
  await guest.tab.goto(`${room.url}?quality=low`);
  await guest.drop(replay);
  await guest.waitFor(({ frame }) => frame > 5);
  expect(await guest.state()).toMatchObject(hill);
});
