import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Folder } from '../support/folder.ts';

// As unlike the shipped games as can be: two seats, no input, no scoreboard, and one flat shape.
const FILES = {
  'shared/src/games/tally/index.ts': `import { defineGame, int } from '@lockstep-arena/shared';
    export const tallyGame = defineGame({
      id: 'tally',
      seats: 2,
      input: {},
      commands: { add: { amount: int(1, 9) } },
      state: { total: int(0) },
      step: (state, tick) => tick.commands.forEach(({ amount }) => (state.total += amount)),
    });`,
  'client/src/games/tally/index.ts': `import { defineClient, fixedCamera } from '@lockstep-arena/client';
    import { tallyGame } from '@lockstep-arena/shared/games/tally/index.ts';
    import { BoxGeometry, Mesh } from 'three';
    export const tallyClient = defineClient(tallyGame, {
      createView(view) {
        fixedCamera(view, { width: 4, depth: 4 });
        view.scene.add(new Mesh(new BoxGeometry()));
      },
    });`,
  'shared/src/games/index.ts': `import { tallyGame } from './tally/index.ts';
    export const games = [tallyGame];`,
  'client/src/games/index.ts': `export const clientGames = [
      { game: { id: 'tally' }, title: 'Tally', tagline: '', download: () => import('./tally/index.ts') },
    ];`,
};

test("the browser tests of `npm test` pass when the only game is nothing like the kit's own", () => {
  const project = Folder.withInstalledProject();
  onTestFinished(() => project.remove());
  for (const id of ['arena', 'outposts', 'crateball'])
    rmSync(join(project.path, 'e2e/tests', id), { recursive: true, force: true });
  for (const [file, text] of Object.entries(FILES)) project.write(file, text);

  // The folders beside these files bring their own games.
  const printed = project.run('npm run test:e2e -- "tests/[a-z-]+[.]spec" --grep-invert @slow');
  expect(printed).toMatch(/✓.*live match of tally/);
});
