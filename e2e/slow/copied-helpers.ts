// For manual.test.ts: a game named copycat, with copies of the view's helpers in its own folder.
import { expect } from '@playwright/test';
import type { Folder } from '../support/folder.ts';
import type { TestRoom } from '../support/test-room.ts';

const GAME = 'client/src/games/copycat';
const COPIES = { followCamera: 'follow-camera.ts', addScoreboard: 'scoreboard.ts', playSound: 'sound.ts' };

function useCopy(project: Folder, name: string, file: string): void {
  const helper = project.read(`client/src/view/helpers/${file}`);
  project.write(`${GAME}/${file}`, helper.replace("'../public.ts'", "'@lockstep-arena/client'"));
  const game = project.read(`${GAME}/index.ts`).replace(new RegExp(`\\b${name},?`), '');
  project.write(`${GAME}/index.ts`, `import { ${name} } from './${file}';\n${game}`);
}

export function useCopiedHelpers(project: Folder): void {
  const following = project
    .read(`${GAME}/index.ts`)
    .replace(/fixedCamera\(.*/, "followCamera(view, 'wrestlers');");
  project.write(`${GAME}/index.ts`, following.replace('fixedCamera', 'followCamera'));
  for (const [name, file] of Object.entries(COPIES)) useCopy(project, name, file);
  project.edit(`${GAME}/scoreboard.ts`, 'kitWords.player()', "'Copycat'");
  project.edit(
    `${GAME}/index.ts`,
    'createView(view) {',
    `createView(view) {
      view.listen('keydown', () => playSound(view, [THUD]));
      view.on('bumped', ({ y }) => y > 0 && view.hud.append('Heard from setup.'));`,
  );
  project.edit(
    'shared/src/games/copycat/index.ts',
    '  step(state, tick) {',
    "  setup: (_, tick) => tick.emit('bumped', { x: 0, y: fx(1), z: 0, force: 0 }),\n  step(state, tick) {",
  );
}

export async function expectCopiedHelpersToRun(room: TestRoom): Promise<void> {
  const player = await room.join({ link: { game: 'copycat' } });
  const { page } = player;
  const patiently = { timeout: 60_000 };
  await expect(page.locator('.scoreboard')).toContainText(new RegExp(`Copycat.*${player.name}`), patiently);
  // The view is made after the first frame has been played, and still hears its events.
  await expect(page.locator('.game-hud')).toContainText('Heard from setup.', patiently);

  // The camera keeps the player, and so their name, in the middle of the screen.
  const offCentre = (): Promise<number> =>
    page.locator('.name-plate.is-followed').evaluate((plate) => {
      const { left, right } = plate.getBoundingClientRect();
      return Math.abs((left + right - innerWidth) / 2);
    });
  await expect.poll(offCentre, patiently).toBeLessThan(3);

  await page.evaluate(
    'void (OscillatorNode.prototype.start = function () { window.wave = this.type; AudioScheduledSourceNode.prototype.start.call(this); })',
  );
  await page.keyboard.press('KeyQ');
  await expect.poll(() => page.evaluate('window.wave'), patiently).toBe('sine');
}
