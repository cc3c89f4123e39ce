// One copy of the project becomes someone's own, step by step. Each test goes on from the one before.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { HAS_SHIPPED_GAMES } from '../support/manual.ts';
import { IS_SOAK } from '../support/soak.ts';
import { testDevLoop } from './dev-loop.ts';

// As unlike the shipped games as can be: two seats, no input, no scoreboard, and one flat shape.
const TALLY = {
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

let project: Folder;

function deleteArena(): void {
  const [, section] = /^## Deleting the arena\n([^]*?)(?=^## |$(?![^]))/m.exec(
    project.read('docs/making-a-game.md'),
  );
  const [, paths] = /```text\n([^]*?)```/.exec(section);
  for (const path of paths.trim().split('\n')) rmSync(join(project.path, path), { recursive: true });
  expect(project.follow(section)).toBeGreaterThan(0);
}

/** Does what the "Deleting it" of a template's page says. */
function deleteTemplate(id: string): void {
  const [, section] = project.read(`docs/${id}.md`).split('\n## Deleting it\n');
  for (const [, paths] of section.matchAll(/```text\n([^]*?)```/g))
    for (const path of paths.trim().split('\n')) rmSync(join(project.path, path), { recursive: true });
  const cut = (file, pattern) =>
    project.write(file, project.read(file).replace(new RegExp(pattern, 'g'), ''));
  cut('shared/src/games/index.ts', `import \\{ ${id}Game .*\\n|${id}Game, `);
  cut('client/src/games/index.ts', `  \\{\\n    game: \\{ id: '${id}'[^]*?\\n  \\},\\n`);
  if (!section.includes('npm uninstall')) return;
  for (const file of ['shared/package.json', 'client/package.json']) {
    const manifest = JSON.parse(project.read(file));
    for (const name of ['./physics', './level']) delete manifest.exports[name];
    project.write(file, `${JSON.stringify(manifest, null, 2)}\n`);
  }
  project.run(/`(npm uninstall .*?)`/.exec(section)[1]);
}

/** The unit tests that name something deleted, or read a registry. */
function testsThatMayMissAGame(): string[] {
  const mention = /(?<!lockstep[- ])arena|outposts|crateball|physics|games\/index/i;
  return ['shared/src', 'server/src', 'client/src', 'e2e', 'scripts', 'lint']
    .flatMap((top) =>
      readdirSync(join(project.path, top), { recursive: true }).map((path) => join(top, path)),
    )
    .filter((path) => path.endsWith('.test.ts') && mention.test(project.read(path)));
}

describe.runIf(HAS_SHIPPED_GAMES)('a project of your own', () => {
  beforeAll(() => {
    project = Folder.withInstalledProject();
    project.commitAll();
  });

  afterAll(() => project.remove());

  test('new-game changes nothing when it refuses, and otherwise says where to play', () => {
    for (const wrong of ['arena', '"My Game"', 'tag --from nothing', 'tag --from', 'tag --form sumo'])
      project.run(`npm run new-game -- ${wrong}`, 2);
    expect(project.run('git status --porcelain')).toBe('');
    expect(project.run('npm run new-game -- robot-tag')).toContain('/?game=robot-tag');
  });

  test('with the arena and both templates deleted as the docs say, the checks pass', () => {
    deleteArena();
    for (const id of ['outposts', 'crateball']) deleteTemplate(id);
    // The rule test and the browser test that the testing page offers as models.
    expect(project.follow(project.read('docs/testing.md'))).toBe(2);

    project.run('npm run typecheck && npm run lint');
    project.run(`npm run test:unit -- ${IS_SOAK ? '' : testsThatMayMissAGame().join(' ')}`);
    expect(project.run('npm run test:e2e -- robot-tag.spec')).toContain('1 passed');
  });

  test('npm test -- GAME checks that game alone, and stops at a fault in its rules', () => {
    const printed = stripVTControlCharacters(project.run('npm test -- robot-tag'));
    for (const title of [
      'robot-tag.? keeps all its state',
      'golden replay of .?robot-tag',
      'match of robot-tag',
    ])
      expect(printed).toMatch(new RegExp(`✓.*${title}`));
    expect(printed).not.toMatch(/sumo.? keeps|match of sumo/);

    project.write('shared/src/games/robot-tag/luck.ts', 'export const luck = (): number => Math.random();\n');
    expect(project.run('npm test -- robot-tag', 1)).toContain('Failed: lint');
    rmSync(join(project.path, 'shared/src/games/robot-tag/luck.ts'));
  });

  describe('npm run dev', () => testDevLoop(() => project));

  test("the match in three engines passes when the only game is nothing like the kit's own", () => {
    for (const [file, text] of Object.entries(TALLY)) project.write(file, text);
    rmSync(join(project.path, 'e2e/tests/robot-tag.spec.ts'), { force: true });
    // The folders beside the page's own specs bring their own games.
    const specs = IS_SOAK ? '"tests/[a-z-]+[.]spec"' : 'three-engines';
    expect(project.run(`npm run test:e2e -- ${specs}`)).toMatch(/✓.*match of tally/);
  });
});
