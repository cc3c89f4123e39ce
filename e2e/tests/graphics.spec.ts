import { expect, test } from '../support/fixtures.ts';
import { needArenaOrSumo } from '../support/shipped-games.ts';

const PICTURE_COLOURS = 10;

test('a lost WebGL context comes back, and the match goes on meanwhile', async ({ room }) => {
  needArenaOrSumo();
  const player = await room.join();
  const { page } = player;
  const loser = await page
    .locator('.game > canvas')
    .evaluateHandle((canvas: HTMLCanvasElement) =>
      canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context'),
    );
  await loser.evaluate((extension) => extension?.loseContext());
  await expect(page.getByText('The graphics were reset')).toBeVisible();
  await player.waitFrames(5);
  expect(await player.countColours()).toBeLessThan(PICTURE_COLOURS);

  await loser.evaluate((extension) => extension?.restoreContext());
  await expect(page.getByText('The graphics were reset')).toBeHidden();
  await expect.poll(() => player.countColours()).toBeGreaterThan(PICTURE_COLOURS);
  await room.expectInSync(5);
});

test('without WebGL the page says so, and the match goes on', async ({ room }) => {
  const player = await room.open();
  await player.page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (
      this: HTMLCanvasElement,
      kind: string,
      options: unknown,
    ) {
      return kind.startsWith('webgl') ? null : getContext.call(this, kind, options);
    } as typeof getContext;
  });
  await room.enter(player);
  await expect(player.page.getByText('cannot start WebGL')).toBeVisible();
  await room.expectInSync(5);
});

test('the canvas follows the window, and low quality caps its pixels', async ({ room }) => {
  const { page } = await room.join();
  const canvas = page.locator('.game > canvas');
  const pixels = (): Promise<number[]> =>
    canvas.evaluate(({ width, height }: HTMLCanvasElement) => [width, height]);
  await page.setViewportSize({ width: 360, height: 640 });
  await expect.poll(pixels).toEqual([360, 640]);
  await page.setViewportSize({ width: 1920, height: 1080 });
  await expect.poll(pixels).toEqual([960, 540]);
  expect(await canvas.boundingBox()).toEqual({ x: 0, y: 0, width: 1920, height: 1080 });
});
