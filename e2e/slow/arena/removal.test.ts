import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Folder } from '../../support/folder.ts';

/** Does what the "Deleting it" of a template's page says. */
function deleteTemplate(project: Folder, id: string): void {
  const [, section] = project.read(`docs/${id}.md`).split('\n## Deleting it\n');
  for (const [, paths] of section.matchAll(/```text\n([^]*?)```/g))
    for (const path of paths.trim().split('\n')) rmSync(join(project.path, path), { recursive: true });
  const cut = (file, pattern) =>
    project.write(file, project.read(file).replace(new RegExp(pattern, 'g'), ''));
  cut('shared/src/games/index.ts', `import \\{ ${id}Game .*\\n|${id}Game, `);
  cut('client/src/games/index.ts', `  \\{\\n    game: \\{ id: '${id}'[^]*?\\n  \\},\\n`);
  if (!section.includes('npm uninstall')) return;
  for (const side of ['shared', 'client']) cut(`${side}/package.json`, ' *"\\./physics": .*\\n');
  project.run(/`(npm uninstall .*?)`/.exec(section)[1]);
}

test('with a new game added, and the arena and both templates deleted as the docs say, every check passes', () => {
  const project = Folder.withInstalledProject();
  onTestFinished(() => project.remove());
  project.commitAll();
  for (const wrong of ['arena', '"My Game"', 'tag --from nothing', 'tag --from', 'tag --form sumo'])
    project.run(`npm run new-game -- ${wrong}`, 2);
  expect(project.run('git status --porcelain')).toBe('');
  expect(project.run('npm run new-game -- robot-tag')).toContain('/?game=robot-tag');

  const [, section] = /^## Deleting the arena\n([^]*?)(?=^## |$(?![^]))/m.exec(
    project.read('docs/making-a-game.md'),
  );
  const [, paths] = /```text\n([^]*?)```/.exec(section);
  for (const path of paths.trim().split('\n')) rmSync(join(project.path, path), { recursive: true });
  expect(project.follow(section)).toBeGreaterThan(0);
  for (const id of ['outposts', 'crateball']) deleteTemplate(project, id);
  // The rule test and the browser test that the testing page offers as models.
  expect(project.follow(project.read('docs/testing.md'))).toBe(2);

  for (const script of ['typecheck', 'lint', 'test:unit']) project.run(`npm run ${script}`);
  expect(project.run('npm run test:e2e -- robot-tag.spec')).toContain('1 passed');
});
