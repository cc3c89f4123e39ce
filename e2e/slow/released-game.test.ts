import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Folder } from '../support/folder.ts';

// As 0.1.0 wrote them, once the two shipped games were taken out.
const REGISTRIES = {
  'shared/src/games/index.ts': `import type { Game } from '../index.ts';
import { robotTagGame } from './robot-tag/index.ts';

export const games: readonly Game[] = [robotTagGame];
`,
  'client/src/games/index.ts': `import type { ClientGame } from '../index.ts';
import { robotTagClient } from './robot-tag/index.ts';

export const clientGames: readonly ClientGame[] = [robotTagClient];
`,
};

test("a game made by 0.1.0's new-game compiles, lints, verifies its replay and plays", () => {
  const project = Folder.withInstalledProject();
  onTestFinished(() => project.remove());
  for (const side of ['shared', 'client'])
    rmSync(join(project.path, side, 'src/games/robot-tag'), { recursive: true, force: true });
  project.commitAll();
  project.run('git apply e2e/released/0.1.0/robot-tag.patch');
  for (const [path, text] of Object.entries(REGISTRIES)) project.write(path, text);

  project.run('npm run typecheck');
  project.run('npx oxlint --deny-warnings shared/src/games/robot-tag client/src/games/robot-tag');
  expect(project.run('npm run test:unit -- games/robot-tag games/sync games/index golden.test')).toContain(
    '4 passed',
  );
  expect(project.run('npm run test:e2e -- three-engines --grep "live match"')).toContain('1 passed');
});
