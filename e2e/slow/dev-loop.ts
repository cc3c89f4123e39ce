// For own-game.test.ts: `npm run dev`, in a copy that has a new game named robot-tag.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { afterAll, afterEach, beforeAll, beforeEach, onTestFinished, test } from 'vitest';
import { Browsers } from '../support/browsers.ts';
import type { Folder } from '../support/folder.ts';
import { SERVER_READY } from '../support/game-server.ts';
import { freePort, startCommand, type StartedProgram, until } from '../support/programs.ts';
import { TestRoom } from '../support/test-room.ts';

declare global {
  interface Window {
    isSamePage?: boolean;
    clips?(): string[];
    alarm(frames: unknown): void;
  }
}

const RULES = 'shared/src/games/robot-tag/index.ts';
const VIEW = 'client/src/games/robot-tag/index.ts';
const patiently = expect.configure({ timeout: 90_000 });

export function testDevLoop(projectOf: () => Folder): void {
  let project: Folder;
  const browsers = new Browsers();
  let server: StartedProgram;
  let room: TestRoom;

  beforeAll(async () => {
    project = projectOf();
    const env = { ...project.env, HOST: '127.0.0.1', PORT: String(await freePort()) };
    server = await startCommand('npm run dev', SERVER_READY, { cwd: project.path, env });
  });

  beforeEach(() => {
    room = new TestRoom(server.found, browsers);
    room.paints = false;
    room.link = { game: 'robot-tag' };
  });

  afterEach(() => room.close());

  afterAll(async () => {
    await browsers.close();
    await server?.stop();
  });

  const placeOf = (path: string, text: string): string =>
    `${path}:${project.read(path).split(text)[0].split('\n').length}:`;

  test('saving the view updates the page and keeps the match', async () => {
    const player = await room.join();
    await player.tab.evaluate(() => (window.isSamePage = true));
    const { frame, stats } = await player.read();
    project.edit(VIEW, '{ score: words.score() }', "{ score: 'Points' }");
    await patiently(player.page.locator('.scoreboard')).toContainText('Points');
    expect(await player.tab.evaluate(() => window.isSamePage)).toBe(true);
    expect(await player.waitFor((now) => now.frame > frame && now.status !== 'catching-up')).toMatchObject({
      status: 'playing',
      stats: { stateLoads: stats.stateLoads },
    });
    await patiently(player.page.locator('#game canvas')).toHaveCount(1);
  });

  test('every format of model loads, and saving a file swaps it into the match', async () => {
    const folder = 'client/src/games/robot-tag/assets';
    const player = await room.join();
    cpSync(join(project.path, 'e2e/tests/assets/site/assets'), join(project.path, folder), {
      recursive: true,
    });
    const original = project.read(VIEW);
    onTestFinished(() => project.write(VIEW, original));
    const load = `
    const files = import.meta.glob('./assets/**', { query: '?url', import: 'default', eager: true });
    const assets = addAssets(view, files);
    const models = ['outside.gltf', 'draco.glb', 'meshopt.glb', 'ktx2.glb'].map((name) => assets.model('assets/' + name));
    window.clips = () => models.map((model) => model.clipNames.join());`;
    project.write(
      VIEW,
      `import { addAssets } from '@lockstep-arena/client/assets';
    ${original.replace('addSunlight(view);', (line) => line + load)}`,
    );
    const clips = () => patiently.poll(() => player.tab.evaluate(() => window.clips?.()).catch(String));
    const failures = player.page.locator('.asset-failures li');
    await clips().toEqual(Array(4).fill('Idle,Walk'));
    await patiently(failures).toHaveCount(0);
    // Not before, as Vite loads the page again when it first meets the loaders.
    await player.tab.evaluate(() => (window.isSamePage = true));

    project.write(`${folder}/Textures/green tile.png`, 'no picture');
    await patiently(failures).toHaveText(
      'assets/outside.gltf has a damaged picture: Textures/green%20tile.png.',
    );
    project.edit(`${folder}/outside.gltf`, '"Walk"', '"Stroll"');
    await clips().toContain('Idle,Stroll');
    expect(await player.tab.evaluate(() => window.isSamePage)).toBe(true);
  });

  test.each([
    ['as it is built', "throw new Error('my slip');"],
    ['as it draws', "view.onDraw(() => { throw new Error('my slip'); });"],
    ['on an event', "view.on('bumped', () => { throw new Error('my slip'); });"],
  ])('a view that throws %s shows where, and mending it brings the picture back', async (_, fault) => {
    const player = await room.join();
    const status = player.page.locator('#status');
    const line = 'addSunlight(view);';
    project.edit(VIEW, line, line + fault);
    await patiently(status).toContainText(new RegExp(`threw[^]*my slip[^]*[ (]${placeOf(VIEW, 'my slip')}`));
    await player.waitFrames(5);
    project.edit(VIEW, line + fault, line);
    await patiently(status).toBeHidden();
    await player.waitFor(({ stats }) => stats.drawCalls > 0);
    for (const error of (await player.tab.errors()).splice(0)) expect(error).toContain('my slip');
  });

  test('a view that throws as its file loads keeps the match, or names the fault to a new tab, until it is mended', async () => {
    const player = await room.join();
    const line = 'export const robotTagClient';
    const fault = "throw new Error('my slip');";
    project.edit(VIEW, line, fault + line);
    await patiently(player.page.locator('#status')).toContainText('my slip');
    await player.waitFrames(5);
    const late = await room.open();
    await late.tab.goto(room.linkFor(late));
    await patiently(late.page.locator('#status')).toContainText(/Robot tag could not be loaded[^]*my slip/i);
    project.edit(VIEW, fault + line, line);
    for (const each of [player, late]) {
      await patiently(each.page.locator('#status')).toBeHidden();
      await each.waitFor(({ stats }) => stats.drawCalls > 0);
    }
  });

  test('saving the rules restarts the match in every tab, with no desync', async () => {
    const players = [await room.join(), await room.join()];
    const alarms: unknown[] = [];
    for (const { page } of players) {
      await page.exposeFunction('alarm', (frames: unknown) => alarms.push(frames));
      await page.evaluate(() =>
        setInterval(
          () =>
            window.lockstep.stats.desyncFrames?.length && window.alarm(window.lockstep.stats.desyncFrames),
          20,
        ),
      );
    }
    const reloads = players.map(({ page }) => page.waitForEvent('load', { timeout: 90_000 }));
    project.edit(RULES, 'setting.int(3, 0, SEATS)', 'setting.int(5, 0, SEATS)');
    await Promise.all(reloads);
    for (const player of players) {
      const { stats } = await player.waitFor(({ stats }) => (stats.verifiedFrame ?? 0) > 60);
      expect(stats).toMatchObject({ entities: 5, desyncFrames: [] });
    }
    expect(alarms).toEqual([]);
  });

  test('a throw in the rules shows its frame and stack, and mending it brings the match back', async () => {
    const player = await room.join();
    const step = '  step(state, tick) {\n';
    const fault = `${step}    if (tick.number === 199) throw new Error('my mistake');\n`;
    project.edit(RULES, step, fault);
    await patiently(player.page.locator('#status')).toContainText(
      new RegExp(`frame 100: my mistake[^]*[ (]${placeOf(RULES, 'my mistake')}`),
    );
    const reload = player.page.waitForEvent('load', { timeout: 90_000 });
    project.edit(RULES, fault, step);
    await reload;
    await player.waitFor(({ frame }) => frame > 110);
  });

  test('one page shows clients side by side, each with its own seat, network and checksum state', async () => {
    const { page } = await room.open({ context: { viewport: { width: 800, height: 500 } } });
    await page.goto(`${room.url}side-by-side.html?game=robot-tag&clients=3&quality=low`);
    await patiently(page.locator('output')).toHaveText(Array(3).fill(/playing.*checksum ok/));
    const readAll = (read: () => unknown) =>
      Promise.all(
        page
          .mainFrame()
          .childFrames()
          .map((frame) => frame.evaluate(read)),
      );
    expect((await readAll(() => window.lockstep.seat)).sort()).toEqual([0, 1, 2]);
    const historyLength = await page.evaluate(() => history.length);
    await page.getByLabel('Network').first().selectOption('far');
    await until(
      async () => Number(/(\d+) ms/.exec(await page.locator('output').first().innerText())?.[1]) >= 400,
      'the slow network to show',
    );
    expect(await page.evaluate(() => history.length), 'entries that Back could undo').toBe(historyLength);

    await page.goto(`${room.url}side-by-side.html?game=robot-tag&quality=low&net1=3g`);
    await patiently(page.getByRole('alert')).toContainText('net1=3g is not one of lan,');
  });
}
