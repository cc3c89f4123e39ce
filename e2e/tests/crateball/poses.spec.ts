import { crateballGame } from '@lockstep-arena/shared/games/crateball/index.ts';
import { encodeReplay } from '../../../shared/src/replay/replay-file.ts';
import { randomRecording } from '../../../shared/src/testing/random-recording.ts';
import { expect, test } from '../../support/fixtures.ts';
import { refuseWebGl } from './tabs.ts';

/** Runs in the page. Three.js tells its developer tools of each scene. */
function watchBones(): void {
  window.__THREE_DEVTOOLS__ = new EventTarget();
  window.__THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => {
    if (detail.isScene) window.scene = detail;
  });
  window.bones = async () => {
    for (let draw = 0; draw < 2; draw++) await new Promise(requestAnimationFrame);
    const bones = window.scene?.getObjectsByProperty('isBone', true) ?? [];
    return bones.map(({ name, quaternion }) => `${name} ${quaternion.toArray()}`).sort();
  };
}

test('a moment of a replay has the same poses while paused, and after a seek from either side', async ({
  room,
}) => {
  const player = await room.open();
  const { page } = player;
  await page.addInitScript(watchBones);
  await page.addInitScript(refuseWebGl);
  await player.tab.goto(room.url);
  await player.waitFor(({ status }) => status === 'menu');
  await player.drop(encodeReplay(randomRecording(crateballGame, { seconds: 15 })));
  await page.getByRole('button', { name: 'Pause' }).click();
  const bones = () => page.evaluate(() => window.bones());
  const bonesAt = async (target: number) => {
    await page.locator('#replay-seek').fill(String(target));
    await player.waitFor(({ frame }) => frame === target);
    await expect.poll(bones).not.toEqual([]);
    return bones();
  };

  const first = await bonesAt(200);
  expect(await bones()).toEqual(first);
  expect(await bonesAt(203)).not.toEqual(first);
  expect(await bonesAt(200)).toEqual(first);
  await bonesAt(50);
  expect(await bonesAt(200)).toEqual(first);
});
