// The example of docs/levels.md under `npm run dev`, while its file is exported again.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { onTestFinished, test } from 'vitest';
import { CHANGED_YARD, editedYard, YARD } from '../../../scripts/level/test-scenes.ts';
import { planNewGame } from '../../../scripts/new-game-plan.ts';
import { Browsers } from '../../support/browsers.ts';
import { Folder } from '../../support/folder.ts';
import { SERVER_READY } from '../../support/game-server.ts';
import { HAS_SHIPPED_GAMES, readText } from '../../support/manual.ts';
import { freePort, startCommand } from '../../support/programs.ts';
import { TestRoom } from '../../support/test-room.ts';

const SOURCE = 'client/src/games/yard/assets/yard.glb';
const patiently = expect.configure({ timeout: 90_000 });

test.runIf(HAS_SHIPPED_GAMES)('an export changes the ground and the picture of a running match', async () => {
  const project = Folder.withInstalledProject();
  onTestFinished(() => project.remove());
  const exportAs = (bytes) => writeFileSync(join(project.path, SOURCE), bytes);
  for (const [path, content] of await planNewGame(project.path, 'yard')) project.write(path, String(content));
  project.addFiles(readText('docs/levels.md'));
  project.edit('client/src/games/yard/index.ts', 'addLevel(view', 'window.level = addLevel(view');
  mkdirSync(dirname(join(project.path, SOURCE)));
  exportAs(CHANGED_YARD);
  project.run(`npm run level -- ${SOURCE}`);

  exportAs(YARD);
  expect(project.run('npm run build', 1)).toContain(`npm run level -- ${SOURCE}`);

  const env = { ...project.env, HOST: '127.0.0.1', PORT: String(await freePort()) };
  const server = await startCommand('npm run dev', SERVER_READY, { cwd: project.path, env });
  onTestFinished(() => server.stop());
  const browsers = new Browsers();
  onTestFinished(() => browsers.close());
  const room = new TestRoom(server.found, browsers);
  room.paints = false;
  const { page } = await room.join({ link: { game: 'yard' } });
  const read = () => {
    const { balls, burns, ground } = window.lockstep.state();
    const drawnFloor = window.level.group.getObjectByName('Floor');
    const ballY = balls[0].isAsleep && Math.round(balls[0].y / 0x8000) / 2;
    return {
      ballY,
      burns,
      colliders: ground.length,
      floorY: drawnFloor.position.y,
      isShiny: !!drawnFloor.material.emissive.r,
    };
  };
  const seen = () => patiently.poll(() => page.evaluate(read).catch(String));
  await seen().toEqual({ ballY: 0.5, burns: 0, colliders: 7, floorY: 0, isShiny: false });
  await page.evaluate(() => (window.isSamePage = true));

  exportAs(CHANGED_YARD.subarray(0, 5000));
  await patiently(page.locator('.edit-notice')).toContainText(/yard.glb: It is cut short/);
  exportAs(CHANGED_YARD);
  await seen().toMatchObject({ ballY: -2.5, burns: 3, colliders: 6, floorY: -3 });

  // Only a match that has gone on still has its burns.
  const lowFloor = (_, named) => {
    Object.assign(named('Floor'), { translation: [0, -5, 0] });
    named('Paths-grid').name = 'Paths';
  };
  exportAs(editedYard(lowFloor));
  await seen().toMatchObject({ ballY: -4.5, burns: 3, colliders: 7, floorY: -5, isShiny: false });

  // A change of looks alone leaves the rules as they are.
  exportAs(
    editedYard((json, named) => {
      lowFloor(json, named);
      json.meshes[named('Floor').mesh].primitives[0].material =
        json.materials.push({ emissiveFactor: [1, 0, 0] }) - 1;
    }),
  );
  await seen().toMatchObject({ ballY: -4.5, burns: 3, isShiny: true });
  const { frame } = await room.players[0].playing();
  const { stats } = await room.players[0].waitFor((now) => now.stats.verifiedFrame > frame);
  expect([stats.desyncFrames, await page.evaluate(() => window.isSamePage)]).toEqual([[], true]);
  await room.close();
});
