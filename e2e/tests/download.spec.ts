import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { encodeReplay } from '../../shared/src/replay/replay-file.ts';
import { modeNames } from '../../shared/src/rules/settings.ts';
import { randomRecording } from '../../shared/src/testing/random-recording.ts';
import { chooseGame, downloadsOf, kilobytesOf, quickPlay, scriptsAmong } from '../support/downloads.ts';
import { expect, test } from '../support/fixtures.ts';

/** Of script, compressed as served. */
const BUDGETS_KB = new Map([
  ['sumo', 200],
  ['arena', 240],
]);

const scriptOf = ({ id }) => new RegExp(`(^|/)${id}-[\\w-]{8}\\.js$`);
const ASSETS = join(PROJECT_ROOT, 'dist/client/assets');
const fileOf = (game) => readdirSync(ASSETS).find((file) => scriptOf(game).test(file));
const sizeOf = (game) => statSync(join(ASSETS, fileOf(game))).size;
/** The quickest to load that is not the default, if there is one. */
const game = games.slice(1).sort((a, b) => sizeOf(a) - sizeOf(b))[0] ?? games[0];
const link = { game: game.id };

const button = ({ page }, name) => page.getByRole('button', { name, exact: true });

async function gamesDownloadedBy(player) {
  const paths = (await downloadsOf(player)).map(({ path }) => path);
  return games.filter((each) => paths.some((path) => scriptOf(each).test(path))).map(({ id }) => id);
}

function editScript({ page }, edit, options?) {
  const handle = async (route) =>
    route.fulfill({ contentType: 'text/javascript', body: edit(await (await route.fetch()).text()) });
  return page.route(scriptOf(game), handle, options);
}

/** Puts other members in the place of the game's `createView`. */
const withMembers = (members) => (script) => script.replace(/createView(?=[(:])/, `${members}, unused`);

test.use({ paints: false });

for (const { id } of games) {
  test(`quick play of ${id} downloads no other game, and stays in its budget`, async ({ room }) => {
    const player = await room.open();
    await quickPlay(player, room.url, id);
    await player.playing();
    expect(await gamesDownloadedBy(player)).toEqual([id]);
    const kilobytes = kilobytesOf(scriptsAmong(await downloadsOf(player)));
    expect(kilobytes).toBeGreaterThan(50);
    expect(kilobytes).toBeLessThan(BUDGETS_KB.get(id) ?? Infinity);
  });
}

test("the menu offers each game's modes without downloading it", async ({ room }) => {
  const player = await room.open();
  await player.tab.goto(room.url);
  for (const { id, settings } of games) {
    await chooseGame(player, id);
    const modes = modeNames(settings).map((mode) => new RegExp(`^${mode}$`, 'i'));
    await expect(player.page.locator('#mode-choice option')).toHaveText(modes.length > 1 ? modes : []);
  }
  expect(await gamesDownloadedBy(player)).toEqual([]);
});

test("a typed code downloads the room's game alone, and takes one seat even with storage blocked", async ({
  room,
}) => {
  await room.join({ link });
  const guest = await room.open();
  await guest.page.addInitScript(() => Object.defineProperty(window, 'sessionStorage', { value: null }));
  await guest.tab.goto(`${room.url}?quality=low`);
  await guest.page.locator('#code').fill(room.code);
  await button(guest, 'Join').click();
  expect((await guest.playing()).seat).toBe(1);
  expect(await gamesDownloadedBy(guest)).toEqual([game.id]);

  await test.step('a link that names no game plays what the room plays', async () => {
    const third = await room.join({ link: { spectate: game.seats > 2 ? undefined : '1' } });
    expect(await gamesDownloadedBy(third)).toContain(game.id);
  });
});

test('load shows its progress, runs once, and hands its result to each view', async ({ room }) => {
  const player = await room.open();
  await editScript(
    player,
    withMembers(`
      load(onProgress) {
        window.calls = ['load'];
        onProgress(0.4);
        return new Promise((resolve) => (window.finish = resolve));
      },
      createView: (view, loaded) => window.calls.push(loaded)`),
  );
  await quickPlay(player, room.url, game.id);
  await expect(player.page.locator('#status progress')).toHaveAttribute('value', '0.4');
  expect((await player.read()).status).toBe('connecting');
  await button(player, 'Main menu').click();
  await player.tab.evaluate(() => window.finish('models'));
  for (const start of ['Quick play', 'Offline practice']) {
    await button(player, start).click();
    await player.playing();
    await player.page.goBack();
  }
  expect(await player.tab.evaluate(() => window.calls)).toEqual(['load', 'models', 'models']);
});

const FAULTS = {
  'does not download': [
    (player) => player.page.route(scriptOf(game), (route) => route.abort()),
    'LOAD_FAILED',
  ],
  'throws as it loads': [
    (player) => editScript(player, (script) => `${script};throw Error('my slip')`),
    'my slip',
  ],
  'has a load that rejects': [
    (player) => editScript(player, withMembers("load: () => Promise.reject('no map'), createView() {}")),
    'no map',
  ],
};

for (const [fault, [cause, shown]] of Object.entries(FAULTS)) {
  test(`a game that ${fault} says so, breaks no other, and plays at a later try`, async ({ room }) => {
    const player = await room.open();
    const status = player.page.locator('#status');
    await cause(player);
    await quickPlay(player, room.url, game.id);
    await expect(status).toContainText(shown);
    expect(await player.read()).toMatchObject({ status: 'stopped', problem: 'LOAD_FAILED' });

    for (const other of games.filter((each) => each !== game).slice(0, 1)) {
      await button(player, 'Main menu').click();
      await chooseGame(player, other.id);
      await button(player, 'Offline practice').click();
      await player.playing();
      await quickPlay(player, room.url, game.id);
      await expect(status).toContainText(shown);
    }
    await player.page.unrouteAll();
    await Promise.all([player.page.waitForEvent('load'), button(player, 'Try again').click()]);
    await player.playing();
  });
}

test('with the site out of reach, trying again keeps the page', async ({ room }) => {
  const player = await room.open();
  const status = player.page.locator('#status');
  await player.tab.goto(`${room.url}?quality=low&game=${game.id}`);
  await player.page.route('**', (route) => route.abort());
  await button(player, 'Quick play').click();
  await expect(status).toContainText('the site does not answer');
  await Promise.all([player.page.waitForEvent('requestfailed'), button(player, 'Try again').click()]);
  await expect(status).toContainText('the site does not answer');
  await player.page.unrouteAll();
  await Promise.all([player.page.waitForEvent('load'), button(player, 'Try again').click()]);
  await player.playing();
});

test('a game that failed to download plays when it is chosen again', async ({ room }) => {
  const player = await room.open();
  await player.page.route(scriptOf(game), (route) => route.abort());
  await quickPlay(player, room.url, game.id);
  await expect(player.page.locator('#status')).toContainText('LOAD_FAILED');
  await player.page.unrouteAll();
  await button(player, 'Main menu').click();
  await button(player, 'Quick play').click();
  await expect(player.page.locator('#game canvas')).toBeVisible();
});

test('a page from before a deploy says so when its script has gone', async ({ room }) => {
  const player = await room.open();
  await player.tab.goto(`${room.url}?quality=low&game=${game.id}`);
  await player.page.route(scriptOf(game), (route) => route.fulfill({ status: 404 }));
  await player.page.route(room.url, (route) => route.fulfill({ body: '<script src="./assets/newer.js">' }));
  await button(player, 'Quick play').click();
  await expect(player.page.locator('#status')).toContainText('the site has been updated');
  await player.page.unrouteAll();
  await Promise.all([player.page.waitForEvent('load'), button(player, 'Reload').click()]);
  await player.playing();
});

test('a dropped replay downloads its game, and is kept over a failure', async ({ room }) => {
  const player = await room.open();
  await player.tab.goto(`${room.url}?quality=low`);
  await player.page.route(scriptOf(game), (route) => route.abort());
  await player.drop(encodeReplay(randomRecording(game, { seconds: 20 })));
  await expect(player.page.getByRole('dialog')).toContainText('could not be loaded');
  await player.page.unrouteAll();
  await Promise.all([player.page.waitForEvent('load'), button(player, 'Try again').click()]);
  await player.waitFor(({ frame }) => frame > 5);
  expect(await gamesDownloadedBy(player)).toEqual([game.id]);
});
