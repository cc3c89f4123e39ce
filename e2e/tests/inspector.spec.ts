import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { goldenFolderOf } from '../golden/golden-replays.ts';
import { downloadsOf } from '../support/downloads.ts';
import { expect, test } from '../support/fixtures.ts';
import { SERVER_READY } from '../support/game-server.ts';
import { HAS_SHIPPED_GAMES } from '../support/manual.ts';
import { startProgram } from '../support/programs.ts';

test.skip(!HAS_SHIPPED_GAMES, 'It looks inside sumo.');
test.use({ paints: false });

const context = { viewport: { width: 1280, height: 720 } };

function inspectorOf(page: Page) {
  const panel = page.getByRole('complementary', { name: 'Inspector' });
  return {
    panel,
    press: (name: string) => panel.getByRole('button', { name, exact: true }).click(),
    line: (key: string) => panel.locator(`[data-key="${key}"] button`),
    expectTick: (tick: number) => expect(panel.locator('.moment')).toHaveAttribute('data-tick', String(tick)),
  };
}

test('in dev, it goes back through a live match, and finds a row and the line that wrote it', async ({
  room,
}) => {
  const env = { ...process.env, REDIS_URL: undefined, HOST: '127.0.0.1', PORT: '0' };
  const dev = await startProgram(process.execPath, ['--import', 'tsx', 'server/src/dev.ts'], SERVER_READY, {
    cwd: PROJECT_ROOT,
    env,
  });
  try {
    const player = await room.join({ url: dev.found, link: { game: 'sumo' }, context });
    const { page } = player;
    const { panel, press, line, expectTick } = inspectorOf(page);
    await player.waitFor(({ frame }) => frame > 30);
    await page.keyboard.press('Backquote');

    await panel.getByRole('slider').fill('40');
    await expectTick(40);
    await line('wrestlers').click();
    const row = panel.locator('[data-key^="wrestlers[id="]').nth(1);
    const key = await row.getAttribute('data-key');
    await row.click();
    const x = Number((await line(`${key}.x`).first().innerText()).split(' ')[1]);
    const id = Number(/\d+/.exec(key)[0]);
    await expect.poll(() => page.evaluate((each) => window.lockstep.drawn(each)?.x, id)).toBeCloseTo(x, 4);

    const mark = await page.locator('.inspector-marks circle').boundingBox();
    await line('wrestlers').click();
    await page.mouse.click(mark.x + mark.width / 2, mark.y + mark.height / 2);
    await press('Previous tick');
    await expectTick(39);
    await line(`${key}.vx`).first().click();
    await expect(panel.locator('article')).toContainText(
      /tick 39,[^]*wrestler\.vx .?= [^]*sumo\/index\.ts:\d+[^]*inputs\[0\] moveX=0/,
    );
    await press('Further back');
    await expect(panel.locator('article')).toHaveCount(2);
    await line(`${key}.vx`).last().click();
    await expect(panel.locator('.plot')).toHaveAttribute('d', /^M1 .*L39 /);

    const downloading = page.waitForEvent('download');
    await press('Save as a test');
    expect(readFileSync(await (await downloading).path(), 'utf8')).toContain(`wrestlers.get(${id})?.vx`);

    // Past the end, a step has the room play on for as long as it takes.
    const lastTick = 2 * (await player.read()).frame;
    await panel.getByRole('slider').fill(String(lastTick));
    await press('Next tick');
    await expectTick(lastTick + 1);
    await press('Play');
    const { stats } = await player.waitFor(({ stats }) => stats.verifiedFrame > lastTick / 2 + 10);
    expect(stats.desyncFrames).toEqual([]);

    const printing = page.waitForEvent('console', (message) => message.text().startsWith('rows'));
    await page.evaluate(
      async (root) => {
        const { ScriptedMatch } = await import(`/@fs/${root}/shared/src/testing/scripted-match.ts`);
        const { sumoGame } = await import(`/@fs/${root}/shared/src/games/sumo/index.ts`);
        const { wrestlers } = new ScriptedMatch(sumoGame).run().state;
        console.log('rows', wrestlers.get(2), wrestlers);
      },
      PROJECT_ROOT.replaceAll('\\', '/'),
    );
    expect((await printing).text()).toMatch(/^rows \{id: 2, seat: 1, x: -?\d+.*\[Object, Object, Object\]/);
    await room.close();
  } finally {
    await dev.stop();
  }
});

test('a build downloads it only for a replay, and compares frozen rules with those of today', async ({
  room,
}) => {
  const player = await room.join({ link: { game: 'sumo' }, context });
  const { page } = player;
  const { panel, press, line, expectTick } = inspectorOf(page);
  await page.keyboard.press('Backquote');
  await player.drop(readFileSync(join(goldenFolderOf('sumo'), '0.1.0/sumo.replay')));
  await page.getByLabel('Seek').waitFor();
  expect((await downloadsOf(player)).filter(({ path }) => path.includes('/toggle-'))).toEqual([]);

  await page.keyboard.press('Backquote');
  await panel.getByRole('slider').fill('301');
  await expectTick(301);
  await player.waitFor(({ stats }) => stats.playhead === 150.5);
  expect((await downloadsOf(player)).filter(({ path }) => path.includes('/toggle-'))).not.toEqual([]);
  await panel.getByRole('searchbox').fill('wrestlers[id=1].x');
  await line('').first().click();
  await expect(panel.locator('article')).toContainText('Frozen rules wrote it');

  await press('What changed?');
  await press('Compare');
  await expect(panel.locator('.changes [role=status]')).toContainText(/differs/);
  await page.keyboard.press('Backquote');
  await expect(panel).toBeHidden();
});
