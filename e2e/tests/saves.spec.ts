import { readFileSync } from 'node:fs';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { encodeReplay } from '../../shared/src/replay/replay-file.ts';
import { randomRecording } from '../../shared/src/testing/random-recording.ts';
import { expectAccessible, tabTo } from '../support/access.ts';
import { followInto, press, save } from '../support/continuing.ts';
import { downloadsOf, isSaving } from '../support/downloads.ts';
import { expect, test } from '../support/fixtures.ts';

const [game] = games;

test.use({ paints: false });

const button = ({ page }, name) => page.getByRole('button', { name, exact: true });
const rows = ({ page }) => page.locator('#saves .save');
const fileAfter = (seconds) =>
  new ScriptedMatch(game)
    .join(0)
    .run(seconds * game.framesPerSecond)
    .save();

async function openMenu(room, player, query = '') {
  await player.tab.goto(`${room.url}?quality=low${query}`);
  await player.waitFor(({ status }) => status === 'menu');
  return player;
}

async function downloaded(player, label) {
  const [download] = await Promise.all([player.page.waitForEvent('download'), press(player, label)]);
  expect(download.suggestedFilename()).toMatch(new RegExp(`^${game.id}-[\\d-]+\\.save$`));
  return readFileSync(await download.path());
}

test('a match is saved after the site has gone, and continued offline by keyboard alone', async ({
  room,
  tcpProxy,
}) => {
  const player = await room.join({ url: tcpProxy.url });
  const { page } = player;
  await expect.poll(async () => (await downloadsOf(player)).some(isSaving)).toBe(true);
  await player.waitFor(({ frame }) => frame > 30);
  tcpProxy.cut();
  const { frame } = await player.waitFor(({ status }) => status === 'reconnecting');
  expect(await save(player)).toContain('Saved in this browser');
  await expectAccessible(page);
  const file = await downloaded(player, 'Download the save');
  expect(new ScriptedMatch(game, { from: file }).simulation.frame).toBeGreaterThanOrEqual(frame);

  tcpProxy.restore();
  await page.goto(`${tcpProxy.url}?quality=low`);
  for (const target of [button(player, 'Continue'), rows(player), button(player, 'Play offline')]) {
    await target.waitFor();
    await expectAccessible(page);
    await tabTo(target);
    await page.keyboard.press('Enter');
  }
  expect((await player.playing()).stats.stateLoads).toBe(1);
  expect(Math.min(...(await player.checksums()).keys())).toBeGreaterThanOrEqual(frame);

  await page.goBack();
  await press(player, 'Continue');
  await expect(rows(player)).toHaveText([/autosave/, /played$/]);
  await expect(rows(player).last().locator('img')).toHaveJSProperty('naturalWidth', 192);
  for (const label of ['Delete', 'Delete?']) await press(player, label);
  await expect(rows(player)).toHaveText([/played$/]);
  expect(await downloaded(player, 'Download')).toEqual(file);
});

test('offline play saves by itself, outlasts a reload and a closed tab, and spares a long match', async ({
  room,
}) => {
  const player = await room.open();
  const { page } = player;
  const longFrames = 300 * game.framesPerSecond;
  await page.clock.install();
  await openMenu(room, player);
  const long = new ScriptedMatch(game).join(0).run(longFrames);
  await player.drop(long.save());
  await press(player, 'Play offline');
  await page.waitForFunction(() => history.state.autosaveId);
  const { frame } = await player.waitFor((reading) => reading.frame > longFrames + 20);
  await page.reload();
  expect((await player.playing()).frame).toBeGreaterThanOrEqual(frame);
  await page.goBack();

  for (let count = 0; count < 4; count++) {
    await press(player, 'Offline practice');
    await player.playing();
    await player.waitFrames(2);
    if (count < 3) await page.goBack();
  }
  await page.clock.fastForward(20_000);
  await page.waitForFunction(() => history.state.autosaveId);
  const later = await page.context().newPage();
  await page.close();
  await later.goto(room.url);
  await button({ page: later }, 'Continue').click();
  const short = /0:\d\d played, autosave/;
  await expect(rows({ page: later })).toHaveText([short, short, short, /5:\d\d played, autosave/]);
});

test('in a room for friends each gets their own side back, also after a reload', async ({ room }) => {
  test.skip(game.seats < 3, 'The first game has too few seats.');
  const [friend, opener, absent] = [await room.join(), await room.join(), await room.join()];
  await opener.waitFrames(15);
  await save(opener);
  for (const each of [friend, opener, absent]) await each.page.goto(`${room.url}?quality=low`);
  await press(opener, 'Continue');
  await rows(opener).click();
  await expect(opener.page.getByLabel('Your side')).toHaveValue('1');
  await opener.page.getByRole('group').getByLabel(friend.name).selectOption('kept');
  await expectAccessible(opener.page);
  await press(opener, 'Open a room for friends');
  await followInto(room, opener);
  expect((await opener.read()).seat).toBe(1);
  expect((await (await room.join()).read()).seat, 'a newcomer takes the open side').toBe(2);
  expect((await (await room.enter(friend)).read()).seat).toBe(0);
  await opener.page.reload();
  expect((await opener.playing()).seat).toBe(1);
  await press(opener, 'Resume');
  await room.expectInSync(20, [friend, opener]);
});

test('Play from here goes on from the frame on show', async ({ room }) => {
  const player = await openMenu(room, await room.open());
  const recording = randomRecording(game, { seconds: 30 });
  await player.drop(encodeReplay(recording));
  await button(player, 'Pause').click();
  await player.page.getByLabel('Seek').fill('200');
  await player.waitFor(({ stats }) => stats.playhead === 200);
  for (const label of ['Menu', 'Play from here', 'Open a room for friends']) await press(player, label);
  await player.waitFor(({ status, seat }) => status === 'playing' && seat !== undefined);
  expect((await player.checksums()).get(200)).toBe(recording.checksums[199]);
});

test('a bad file and a newer record are refused with the cause, in the language of the page', async ({
  room,
}) => {
  const player = await openMenu(room, await room.open(), '&lang=zh');
  const { page } = player;
  await player.drop(fileAfter(1).slice(0, -9));
  await expect(page.locator('#saves [role=alert]')).toContainText(/此存档已损坏.*The save is damaged/);
  await expectAccessible(page);
  await player.tab.evaluate(async () => {
    const request = indexedDB.open('lockstep.saves');
    request.onupgradeneeded = () => request.result.createObjectStore('saves').put({ version: 2 }, 'later');
    await new Promise((resolve) => (request.onsuccess = resolve));
  });
  await press(player, '全部存档');
  await expect(page.locator('#saves')).toContainText('有些存档来自更新的版本');
  await page.locator('#saves [type=file]').setInputFiles(import.meta.filename);
  await expect(page.locator('#saves [role=alert]')).toContainText('此文件不是存档');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

for (const [fault, name] of [
  ['full', 'QuotaExceededError'],
  ['blocked', 'SecurityError'],
]) {
  test(`with storage ${fault}, saving says so and still gives the file`, async ({ room }) => {
    const player = await openMenu(room, await room.open());
    await player.tab.evaluate((errorName) => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('No.', errorName);
      };
    }, name);
    await player.drop(fileAfter(1));
    await press(player, 'Play offline');
    await expect(player.page.locator('#toasts')).toContainText(`${fault}. This match is not saved by itself`);
    expect(await save(player)).toContain(`storage is ${fault}`);
    const file = await downloaded(player, 'Download the save');
    expect(new ScriptedMatch(game, { from: file }).simulation.frame).toBeGreaterThan(game.framesPerSecond);
  });
}
