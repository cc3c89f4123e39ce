import { games } from '@lockstep-arena/shared/games/index.ts';
import { expect, onTestFinished, test } from 'vitest';
import { Folder } from '../support/folder.ts';

const templates = games.map(({ id }) => id).filter((id) => ['outposts', 'crateball'].includes(id));

test.runIf(templates.length > 0)('a copy of each template compiles, lints, verifies and plays', () => {
  const project = Folder.withInstalledProject();
  onTestFinished(() => project.remove());
  for (const [index, id] of templates.entries())
    expect(project.run(`npm run new-game -- my-copy${index} --from ${id}`)).toContain('Recorded');

  project.run('npm run typecheck');
  project.run('npx oxlint --deny-warnings shared/src/games client/src/games');
  project.run('npm run test:unit -- golden.test -t my-copy');
  project.write(
    'e2e/tests/copies.spec.ts',
    `import { test } from '../support/fixtures.ts';
    for (const index of ${JSON.stringify([...templates.keys()])}) {
      test(\`copy \${index}\`, async ({ room }) => {
        await room.join({ link: { game: \`my-copy\${index}\` } });
        await room.expectInSync(20);
      });
    }`,
  );
  expect(project.run('npm run test:e2e -- copies.spec')).toContain(`${templates.length} passed`);
});
