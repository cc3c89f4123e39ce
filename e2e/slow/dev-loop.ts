// For own-game.test.ts: `npm run dev`, in a copy that has a new game named robot-tag.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { afterAll, afterEach, beforeAll, beforeEach, onTestFinished, test } from 'vitest';
import { readMetric } from '../../server/src/testing/read-metric.ts';
import type { PlainRecord } from '../../shared/src/state/snapshot.ts';
import { Browsers } from '../support/browsers.ts';
import type { Folder } from '../support/folder.ts';
import { SERVER_READY } from '../support/game-server.ts';
import type { Player } from '../support/player.ts';
import { freePort, startCommand, type StartedProgram, until } from '../support/programs.ts';
import { IS_SOAK } from '../support/soak.ts';
import { TestRoom } from '../support/test-room.ts';

declare global {
  interface Window {
    isSamePage?: boolean;
    clips?(): string[];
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

  const STEP = '  step(state, tick) {\n';
  const noticeOf = ({ page }: Player) => patiently(page.locator('.edit-notice'));
  const hasState = (player: Player, wanted: Record<string, unknown>) =>
    patiently.poll(() => player.state().catch(() => ({}))).toMatchObject(wanted);

  const idsOf = async (player: Player): Promise<unknown[]> =>
    (((await player.state()).wrestlers ?? []) as PlainRecord[]).map(({ id }) => id);

  async function expectVerified(player: Player): Promise<void> {
    const { frame } = await player.playing();
    const { stats } = await player.waitFor(({ stats }) => (stats.verifiedFrame ?? 0) > frame);
    expect(stats.desyncFrames).toEqual([]);
  }

  /** Gives the rules a field that no later version of them could work out again. */
  function markWorld(): void {
    const original = project.read(RULES);
    const registry = async (): Promise<string> => (await fetch(`${server.found}src/games/index.ts`)).text();
    onTestFinished(async () => {
      const before = await registry();
      project.write(RULES, original);
      await until(async () => (await registry()) !== before, 'the dev server to have the first rules');
    });
    project.edit(RULES, '  state: {\n', '  state: {\n    mark: int(0),\n');
    project.edit(RULES, STEP, `${STEP}    state.mark ||= 77;\n`);
  }

  test('two tabs keep one world through an edit, a new field, a syntax error, a throw and a breakpoint', async () => {
    const players = [await room.join(), await room.join()];
    const each = (check: (player: Player) => Promise<unknown>) => Promise.all(players.map(check));
    await each(({ tab }) => tab.evaluate(() => (window.isSamePage = true)));
    const ids = await idsOf(players[0]);
    markWorld();
    await each((player) => hasState(player, { mark: 77 }));
    project.edit(RULES, 'state.mark ||= 77;', 'state.mark ||= 1;');
    project.edit(RULES, 'setting.int(3, 0, SEATS)', 'setting.int(5, 0, SEATS)');
    await each((player) => patiently.poll(() => idsOf(player)).toHaveLength(5));

    project.edit(RULES, 'state.mark ||= 1;', 'state.mark ||= = 1;');
    await each((player) =>
      noticeOf(player).toContainText(new RegExp(`is held[^]*${placeOf(RULES, '||= = 1')}[^]*= = 1`)),
    );
    await each(({ page }) => patiently(page.locator('#status')).toContainText('an error'));

    project.edit(RULES, 'state.mark ||= = 1;', "if (state.mark++ === 120) throw new Error('my mistake');");
    await each((player) =>
      noticeOf(player).toContainText(
        new RegExp(`my mistake[^]*${placeOf(RULES, 'my mistake').slice(0, -1)}[^]*state.mark`),
      ),
    );
    await each(({ page }) => patiently(page.locator('#status')).toContainText(placeOf(RULES, 'my mistake')));

    // Each frame has two ticks, and the last good one left it at 119.
    project.edit(RULES, "if (state.mark++ === 120) throw new Error('my mistake');", '');
    await each(({ page }) => patiently(page.locator('#status')).toBeHidden());
    await each((player) => hasState(player, { mark: 119 }));
    project.edit(RULES, 'mark: int(0),', 'mark: int(0, 100),');
    await each((player) => noticeOf(player).toContainText(/without these[^]*mark: 119/));
    await each((player) => hasState(player, { mark: 100 }));
    await each(expectVerified);

    const debugging = await players[0].page.context().newCDPSession(players[0].page);
    await debugging.send('Debugger.enable');
    await debugging.send('Debugger.pause');
    await patiently(players[1].page.locator('#status')).toContainText('a breakpoint');
    // The relay hangs up on a silent tab after 10 s, and would give its seat up after 60 more.
    await until(
      async () => (await readMetric(room.url, 'lockstep_connections')) === 1,
      'the relay to hang up',
    );
    if (IS_SOAK) await delay(700_000);
    const { frame } = await players[1].read();
    await debugging.detach();
    await each((player) => player.waitFor((now) => now.frame > frame + 15));
    await each(expectVerified);
    for (const [seat, player] of players.entries()) {
      expect([(await player.read()).seat, await player.tab.evaluate(() => window.isSamePage)]).toEqual([
        seat,
        true,
      ]);
      expect([(await player.state()).mark, (await idsOf(player)).slice(0, 2)]).toEqual([
        100,
        ids.slice(0, 2),
      ]);
    }

    await players[1].page.keyboard.press('F2');
    await each((player) => hasState(player, { mark: 0 }));
    await each(expectVerified);
  });

  test('the inspector shows what an edit changed, and sets a value and rewinds for every tab', async () => {
    const context = { viewport: { width: 1280, height: 720 } };
    const players = [await room.join({ context }), await room.join()];
    const { page } = players[0];
    const press = (name: string) =>
      page.locator('.inspector').getByRole('button', { name, exact: true }).click();
    const allHave = (mark: number) => Promise.all(players.map((player) => hasState(player, { mark })));
    markWorld();
    await allHave(77);
    await players[0].waitFrames(20);
    await page.keyboard.press('Backquote');
    await page.locator('[data-key="mark"] button').first().click();
    await page.getByLabel('A new value').fill('-1');
    await press('Set');
    await patiently(page.locator('.inspector .progress')).toContainText('-1');
    await page.getByLabel('A new value').fill('5');
    await page.keyboard.press('Enter');
    await allHave(5);

    await players[0].waitFrames(20);
    project.edit(RULES, 'state.mark ||= 77;', 'if (tick.number % 10 === 0) state.mark += 1;');
    await noticeOf(players[0]).toContainText('new rules');
    await players[0].page.waitForFunction(() => Number(window.lockstep.state()?.mark) > 9);
    await press('What changed?');
    await press('Compare');
    await patiently(page.locator('.changes [role=status]')).toContainText(
      /mark[^]*5 on the earlier[^]*state.mark \+= 1/,
    );

    project.edit(RULES, 'state.mark += 1;', 'state.mark = 1;');
    await allHave(1);
    await players[0].waitFrames(100);
    const slider = page.getByRole('slider');
    const firstTick = Number(await slider.getAttribute('min'));
    await slider.fill(String(firstTick + 2));
    await patiently(players[1].page.locator('#status')).toContainText('Paused');
    const { frame } = await players[1].read();
    await press('Go on from here');
    await players[1].waitFor((now) => now.status === 'playing' && now.frame < frame - 20);
    for (const player of players) await expectVerified(player);
  });

  test('an offline match keeps its world through an edit and a throw', async () => {
    const player = await room.join({ link: { offline: '1' } });
    markWorld();
    await hasState(player, { mark: 77 });
    project.edit(RULES, 'state.mark ||= 77;', "if (state.mark++ === 90) throw new Error('my mistake');");
    await patiently(player.page.locator('#status')).toContainText(placeOf(RULES, 'my mistake'));
    project.edit(RULES, "if (state.mark++ === 90) throw new Error('my mistake');", '');
    await patiently(player.page.locator('#status')).toBeHidden();
    await hasState(player, { mark: 89 });
    await player.waitFrames(5);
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
