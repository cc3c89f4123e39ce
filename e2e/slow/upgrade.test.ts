// A real copy of the last release, with games and replays of its own, takes this checkout as docs/upgrading.md says.
import { spawnSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { Folder } from '../support/folder.ts';
import { HAS_SHIPPED_GAMES, openingOf } from '../support/manual.ts';

const RELEASE = '6415e646e787fae67fbb64a45c971feb2f1237b8';
const TEMPLATES = { tag: 'sumo', siege: 'outposts', kick: 'crateball' };
const EDITED = 'shared/src/math/fixed.ts';
const EDIT = '\nexport const HALF: Fixed = ONE >> 1;\n';
/** What the manual of 0.2.0 allowed, and what its cure makes of it. */
const OUTDATED = [
  { file: 'client/src/games/tag/index.ts', old: "  title: 'Tag',\n  players:", cured: '  players:' },
  {
    file: 'shared/src/games/tag/index.ts',
    old: "Vector } from '../../index.ts'",
    cured: "Vector } from '@lockstep-arena/shared'",
  },
];

function newFolder(): Folder {
  const folder = new Folder();
  onTestFinished(() => folder.remove());
  folder.run('git init -q');
  folder.run(`git fetch -q "${PROJECT_ROOT}" ${RELEASE}`);
  folder.run(`git reset -q ${RELEASE}`);
  return folder;
}

test('a copy of 0.2.0 with a game from each template upgrades, and verifies what it recorded', ({ skip }) => {
  const hasHistory = spawnSync('git', ['cat-file', '-e', RELEASE], { cwd: PROJECT_ROOT }).status === 0;
  skip(!hasHistory, "This checkout lacks the kit's git history.");
  skip(!HAS_SHIPPED_GAMES, 'This project has other games than the kit.');
  const [kit, copy] = [newFolder(), newFolder()];
  kit.copyProject();
  kit.commitAll();

  copy.run('git reset -q --hard');
  // Each records a replay as it is made.
  for (const [id, template] of Object.entries(TEMPLATES))
    copy.run(`npm run new-game -- ${id} --from ${template}`);
  copy.write(EDITED, copy.read(EDITED) + EDIT);
  for (const { file, old, cured } of OUTDATED) copy.edit(file, cured, old);
  copy.commitAll();

  const commands = openingOf('upgrading').filter(
    (line) => line.includes('SOURCE') || line.includes('FETCH_HEAD'),
  );
  const printed = commands.map((line) => copy.run(line.replace('SOURCE', `"${kit.path}"`))).join('');
  expect(copy.read(EDITED)).toBe(kit.read(EDITED) + EDIT);
  expect(copy.read('shared/src/games/sumo/index.ts')).toBe(kit.read('shared/src/games/sumo/index.ts'));

  expect(printed.match(/(?<=^ {2})\S+:\d+: .*/gm)).toEqual([
    expect.stringMatching(/^client\/src\/games\/tag\/index.ts:\d+: Move this/),
    "shared/src/games/tag/index.ts:5: Import InputOf, RowOf, StateOf, Tick, Vector from '@lockstep-arena/shared'.",
  ]);
  for (const { file, old, cured } of OUTDATED) copy.edit(file, old, cured);

  // From here on, only frozen rules can verify what was recorded.
  copy.edit('shared/src/math/random.ts', 'return result >>> 0', 'return ~result >>> 0');
  copy.run('npm run typecheck && npx oxlint --deny-warnings && npm run build');
  for (const id of Object.keys(TEMPLATES)) {
    const replay = `shared/src/games/${id}/golden/${id}.replay`;
    expect(copy.run(`node dist/server/cli.js replay verify ${replay}`)).toMatch(
      /^(?=[^]*Verified)[^]*frozen rules/,
    );
  }
});
