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
  copy.commitAll();

  const commands = openingOf('upgrading').filter(
    (line) => line.includes('SOURCE') || line.includes('FETCH_HEAD'),
  );
  const printed = commands.map((line) => copy.run(line.replace('SOURCE', `"${kit.path}"`))).join('');
  expect(copy.read(EDITED)).toBe(kit.read(EDITED) + EDIT);
  expect(copy.read('shared/src/games/sumo/index.ts')).toBe(kit.read('shared/src/games/sumo/index.ts'));

  const named = [...printed.matchAll(/^ {2}(\S+):(\d+): (.*)/gm)];
  console.log(printed, named.length);

  copy.run('npm run typecheck && npx oxlint --deny-warnings && npm run build');
  for (const id of Object.keys(TEMPLATES)) {
    const replay = `shared/src/games/${id}/golden/${id}.replay`;
    expect(copy.run(`node dist/server/cli.js replay verify ${replay}`)).toContain('Verified');
  }
});
