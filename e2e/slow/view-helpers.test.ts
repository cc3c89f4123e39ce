import { expect } from '@playwright/test';
import { onTestFinished, test } from 'vitest';
import { Browsers } from '../support/browsers.ts';
import { Folder } from '../support/folder.ts';
import { startGameServer } from '../support/game-server.ts';
import { TestRoom } from '../support/test-room.ts';

const GAME = 'client/src/games/copycat';
const COPIES = { followCamera: 'follow-camera.ts', addScoreboard: 'scoreboard.ts', playSound: 'sound.ts' };

function useCopy(project: Folder, name: string, file: string): void {
  const helper = project.read(`client/src/view/helpers/${file}`);
  project.write(`${GAME}/${file}`, helper.replace("'../public.ts'", "'@lockstep-arena/client'"));
  const game = project.read(`${GAME}/index.ts`).replace(new RegExp(`\\b${name},?`), '');
  project.write(`${GAME}/index.ts`, `import { ${name} } from './${file}';\n${game}`);
}

test("copies of the helpers compile, pass the lint and run in a game's folder", async () => {
  const project = Folder.withInstalledProject();
  onTestFinished(() => project.remove());
  project.run('npm run new-game -- copycat');
  for (const [name, file] of Object.entries(COPIES)) useCopy(project, name, file);
  project.edit(`${GAME}/scoreboard.ts`, "'Player'", "'Copycat'");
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
  project.run(`npx tsc -p client && npx oxlint --deny-warnings ${GAME} && npm run build`);

  const server = await startGameServer({}, project.path);
  const browsers = new Browsers();
  onTestFinished(() => server.stop());
  onTestFinished(() => browsers.close());
  const room = new TestRoom(server.url, browsers);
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
  await room.close();
});
