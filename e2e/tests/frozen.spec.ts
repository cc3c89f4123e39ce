import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectShelf } from '../../server/src/replay-command/shelf.ts';
import { chooseRules, labelOf } from '../../shared/src/replay/choose-rules.ts';
import { goldenFolderOf } from '../golden/golden-replays.ts';
import { expect, test } from '../support/fixtures.ts';

test.use({ paints: false });

const FROZEN_SCRIPT = /\.format\d-[\w-]+\.js$/;

function released(gameId, name) {
  const path = join(goldenFolderOf(gameId), name);
  test.skip(!existsSync(path), 'The project does not keep that release.');
  return readFileSync(path);
}

/** The menu, under a sub-path and with the relay's own headers. */
async function openMenu(room) {
  const player = await room.open();
  const url = `${room.url}games/mine/`;
  const frozenUrls = [];
  await player.page.route(`${url}**`, async (route) =>
    route.fulfill({ response: await route.fetch({ url: route.request().url().replace(url, room.url) }) }),
  );
  player.page.on('request', (request) => FROZEN_SCRIPT.test(request.url()) && frozenUrls.push(request.url()));
  await player.tab.goto(`${url}?quality=low`);
  await player.waitFor(({ status }) => status === 'menu');
  return { player, page: player.page, url, frozenUrls };
}

async function expectToPlayAndSeek(player, file) {
  const { reader } = await chooseRules(file, labelOf('replay', file), await projectShelf([]), {
    playOn: () => false,
  });
  const { frames, checksums } = reader.decodeReplay(file, reader.games);
  await player.drop(file);
  await player.waitFor(({ frame }) => frame > frames[2].number);
  await player.page.keyboard.press('Space');
  for (const index of [frames.length - 1, 20]) {
    const { number } = frames[index];
    await player.page.getByLabel('Seek').fill(String(number));
    await player.waitFor(({ stats }) => stats.playhead === number);
    expect((await player.checksums()).get(number)).toBe(checksums[index]);
  }
  await expect(player.page.locator('#replay-notices')).toBeHidden();
  expect(await player.countColours()).toBeGreaterThan(3);
}

test('a replay of 0.1.0 plays and seeks on frozen rules, and its desync report is explained', async ({
  room,
}) => {
  const file = released('arena', '0.1.0/arena-late-join.replay');
  const { player, page, url, frozenUrls } = await openMenu(room);
  expect(frozenUrls).toEqual([]);
  await expectToPlayAndSeek(player, file);
  for (const name of ['Menu', 'Play from here']) await page.getByRole('button', { name }).click();
  await expect(page.getByRole('dialog')).toContainText('can only be watched');
  await player.drop(released('arena', '0.1.0/arena.desync'));
  await expect(page.getByRole('dialog')).toContainText('score 40 here, 0 expected');
  expect(frozenUrls).toEqual([expect.stringContaining(`${url}assets/`)]);
});

test('frozen physics plays once the game has another frame rate, and is named if it does not come', async ({
  room,
}) => {
  const file = released('crateball', '0.2.0/crateball-late-join.replay');
  const { player, page, url } = await openMenu(room);
  await page.route(/\/crateball-[\w-]+\.js$/, async (route) => {
    const response = await route.fetch({ url: route.request().url().replace(url, room.url) });
    await route.fulfill({
      response,
      body: (await response.text()).replace(/(?<=crateball.,framesPerSecond:)\w+/, '30'),
    });
  });
  await page.route(FROZEN_SCRIPT, (route) => route.fulfill({ status: 404 }), { times: 1 });
  await player.drop(file);
  await expect(page.getByRole('dialog')).toContainText(
    /crateball\/frozen\/\w+\.format2\.js could not be loaded/,
  );
  await page.reload();
  await player.waitFor(({ status }) => status === 'menu');
  await expectToPlayAndSeek(player, file);
});
