// The older kit is this one with a few things changed, so the test needs none of the project's history.
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Folder } from '../../support/folder.ts';
import { openingOf } from '../../support/manual.ts';

const EDITED = 'shared/src/math/fixed.ts';
const [RENAMED, OLD_NAME] = ['shared/src/math/integer.ts', 'shared/src/math/whole.ts'];

function newFolder(): Folder {
  const folder = Folder.withProject();
  onTestFinished(() => folder.remove());
  rmSync(join(folder.path, 'kit-version.json'), { force: true });
  return folder;
}

/** A kit with a fault in fx(), a file under another name, one that is no longer needed, and no upgrade script. */
function makeOlder(folder: Folder): void {
  folder.edit(EDITED, 'Number(whole) * ONE', 'Number(whole) * ONE + ONE');
  renameSync(join(folder.path, RENAMED), join(folder.path, OLD_NAME));
  folder.write('shared/src/math/unused.ts', "import './missing.ts';\n");
  rmSync(join(folder.path, 'scripts/upgrade.js'));
}

test('a copy with its own game, no arena and an edited kit file passes its checks after an upgrade', () => {
  const [kit, copy] = [newFolder(), newFolder()];
  copy.run('npm run new-game -- robot-tag');
  for (const folder of [kit, copy]) makeOlder(folder);
  kit.commitAll();
  kit.copyProject();
  for (const file of [OLD_NAME, 'shared/src/math/unused.ts']) rmSync(join(kit.path, file));
  kit.commitAll();

  const [, section] = /^## Deleting the arena\n([^]*?)(?=^## |$(?![^]))/m.exec(
    copy.read('docs/making-a-game.md'),
  );
  const arenaPaths = /```text\n([^]*?)```/.exec(section)[1].trim().split('\n');
  for (const path of arenaPaths) rmSync(join(copy.path, path), { recursive: true });
  copy.follow(section);
  copy.write(EDITED, `${copy.read(EDITED)}\nexport const HALF: Fixed = ONE >> 1;\n`);
  copy.commitAll();

  copy.write('scripts/upgrade.js', kit.read('scripts/upgrade.js'));
  copy.run(openingOf('upgrading')[0].replace('SOURCE', `"${kit.path}"`));
  expect(copy.read(EDITED)).toBe(`${kit.read(EDITED)}\nexport const HALF: Fixed = ONE >> 1;\n`);
  expect([...arenaPaths, OLD_NAME].filter((path) => existsSync(join(copy.path, path)))).toEqual([]);
  expect(copy.run('git status --porcelain -- shared/src/games client/src/games')).toBe('');

  copy.run('npm run typecheck && npx oxlint --deny-warnings');
  copy.run('npm run test:unit -- games/robot-tag games/index');
  copy.commitAll();
  expect(copy.run(`node scripts/upgrade.js "${kit.path}"`)).toContain('up to date');
});
