import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectFingerprints } from '../../server/src/fingerprint.ts';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { decodeReplay, encodeReplay } from '../../shared/src/replay/replay-file.ts';
import { fingerprintOf } from '../../shared/src/rules/fingerprints.ts';
import { randomRecording } from '../../shared/src/testing/random-recording.ts';
import type { Page } from '@playwright/test';
import { expect, test } from '../support/fixtures.ts';
import type { Player } from '../support/player.ts';
import { needArenaOrSumo } from '../support/shipped-games.ts';
import { IS_SOAK } from '../support/soak.ts';
import type { TestRoom } from '../support/test-room.ts';

const [game] = games;
const LONG_MINUTES = IS_SOAK ? 10 : 2;

test.use({ paints: false });

async function download(page: Page, button: string): Promise<string> {
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: button }).click();
  const file = await downloading;
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

async function openMenu(room: TestRoom): Promise<Player> {
  const player = await room.open();
  await player.tab.goto(`${room.url}?quality=low`);
  await player.waitFor(({ status }) => status === 'menu');
  return player;
}

function replayCommand(...args: string[]): { status: number | null; stdout: string } {
  return spawnSync(process.execPath, [join(PROJECT_ROOT, 'dist/server/cli.js'), 'replay', ...args], {
    encoding: 'utf8',
  });
}

for (const [kind, link] of Object.entries({ online: {}, offline: { offline: '1', room: undefined } })) {
  test(`an ${kind} match is downloaded, verified by Node, and watched again from the picker`, async ({
    room,
  }) => {
    needArenaOrSumo();
    const player = await room.join({ link });
    const { page } = player;
    await player.hold('KeyD', 20);
    await page.getByRole('button', { name: 'Menu' }).click();
    const path = await download(page, 'Download replay');
    await expect(page.locator('#replay-note')).toContainText('Saved the whole match so far');
    const played = await player.checksums();
    const { frames } = decodeReplay(readFileSync(path), games);
    const lastFrame = frames[frames.length - 1].number;
    expect(Math.max(...frames.flatMap(({ inputs }) => inputs.map(({ packed }) => packed)))).toBeGreaterThan(
      0,
    );
    expect(replayCommand('verify', path)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Verified'),
    });

    expect(replayCommand('info', path).stdout).toContain(fingerprintOf(projectFingerprints(), game.id));

    await page.getByRole('button', { name: 'Leave' }).click();
    const choosing = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Watch a replay' }).click();
    await (await choosing).setFiles(path);
    await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
    expect((await player.read()).frame).toBe(lastFrame);
    expect((await player.checksums()).get(lastFrame)).toBe(played.get(lastFrame));
    await expect(page.locator('#follow-name')).toHaveText(player.name);
    expect(await player.countColours()).toBeGreaterThan(3);
  });
}

test('a dropped long replay can be paused, sought, stepped, sped up and followed', async ({ room }) => {
  needArenaOrSumo();
  const recording = randomRecording(game, { seconds: LONG_MINUTES * 60 });
  const player = await openMenu(room);
  const { page } = player;
  const expectAt = async (frame: number): Promise<void> => {
    await player.waitFor(({ stats }) => stats.playhead === frame);
    expect((await player.checksums()).get(frame)).toBe(recording.checksums[frame - 1]);
  };
  await player.drop(encodeReplay(recording));
  await player.waitFor(({ frame }) => frame > 3);

  await page.keyboard.press('Space');
  await page.getByLabel('Seek').fill('1000');
  await expectAt(1000);
  await page.getByLabel('Seek').fill('20');
  await expectAt(20);
  await page.getByRole('button', { name: 'Next frame' }).click();
  await expectAt(21);
  await page.keyboard.press('Comma');
  await expectAt(20);
  await page.getByLabel('Seek').press('ArrowRight');
  await expectAt(20 + 5 * game.framesPerSecond);

  const followed = await page.locator('#follow-name').innerText();
  await page.getByRole('button', { name: 'Follow the next player' }).click();
  await expect(page.locator('#follow-name')).not.toHaveText(followed);

  await page.getByLabel('Speed').selectOption('16');
  await page.getByLabel('Speed').press('ArrowLeft');
  await expectAt(20);
  await page.getByLabel('Speed').press('Space');
  await expect(page.locator('#replay-pause')).toHaveText('Pause');
  await page.keyboard.press('Space');
  await expect(page.getByLabel('Speed')).toHaveValue('16');
  await page.getByLabel('Seek').fill(String(recording.frames.length - 600));
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expectAt(recording.frames.length);
  await expect(page.locator('#replay-time')).toHaveText(`${LONG_MINUTES}:00 / ${LONG_MINUTES}:00`);
  await expect(page.locator('#replay-notices')).toBeHidden();

  await page.getByRole('button', { name: 'Menu' }).click();
  await expect(page.getByRole('checkbox', { name: 'Net graph' })).toHaveCount(0);
  await page.goBack();
  await player.waitFor(({ status }) => status === 'menu');
});

test('a bad file gets a message and leaves a match alone; one cut short plays and says so', async ({
  room,
}) => {
  const file = encodeReplay(randomRecording(game, { seconds: 20 }));
  const player = await room.join();
  const { page } = player;
  const badFiles = { empty: new Uint8Array(0), damaged: file.with(99, file[99] ^ 1), newer: file.with(8, 9) };
  for (const [cause, bytes] of Object.entries(badFiles)) {
    await player.drop(bytes);
    await expect(page.getByRole('dialog')).toContainText(cause);
    await page.getByRole('button', { name: 'Close' }).click();
  }
  const settled = await player.waitFor(({ status }) => status !== 'catching-up');
  expect(settled).toMatchObject({ status: 'playing', seat: 0 });

  await player.drop(file.subarray(0, -100));
  await expect(page.locator('#replay-notices')).toContainText('cut short');
  await player.waitFor(({ frame, seat }) => seat === undefined && frame > 5);
  expect(page.url()).not.toContain('room=');
});

test('a browser that miscalculates offers a report, from which Node names the frame and field', async ({
  room,
}) => {
  needArenaOrSumo();
  const player = await room.join();
  const { page } = player;
  await page.keyboard.down('KeyD');
  await page.keyboard.down('KeyS');
  const frame = await page.evaluate(async () => {
    const { trunc } = Math;
    Math.trunc = (value) => trunc(value) + (Math.abs(value) > 1000 && value % 1 !== 0 ? 1 : 0);
    while (!window.lockstep.stats.desyncFrames?.length) await new Promise(requestAnimationFrame);
    Math.trunc = trunc;
    return window.lockstep.stats.desyncFrames[0];
  });
  await expect(page.locator('#status')).toContainText('It has been repaired');
  const { status, stdout } = replayCommand('explain', await download(page, 'Download report'));
  expect(status).toBe(1);
  expect(stdout).toContain('the rules differed');
  expect(stdout).toMatch(new RegExp(`frame ${frame}: \\w+\\[id=\\d+\\]\\.\\w+ \\S+ here, \\S+ expected`));

  await test.step('its replay has what came before the repair, and plays through it', async () => {
    await player.waitFrames(5);
    await page.getByRole('button', { name: 'Menu' }).click();
    const path = await download(page, 'Download replay');
    await expect(page.getByText(/^Saved 0:00 to .* It skips/)).toBeVisible();
    const played = await player.checksums();
    expect(replayCommand('verify', path).status).toBe(0);
    expect(replayCommand('info', path).stdout).toMatch(new RegExp(`from 1\\nskips +frames ${frame} to`));
    await player.drop(readFileSync(path));
    await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
    await expect(page.getByText(/^It skips .*out of sync\.$/)).toBeVisible();
    const { frame: last } = await player.read();
    expect(last).toBeGreaterThan(frame);
    expect((await player.checksums()).get(last)).toBe(played.get(last));
  });
});
