// Three versions of the project meet here: `own` is the copy, `base` is the kit that it has, and `next` is the kit that
// it is to get. This folder runs from a temporary clone of `next`, with no packages installed.
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findBase, RECORD } from './base.js';
import { indented, Refusal, Repository } from './git.js';
import { jsonText, LOCK, MANIFEST, mergeManifest, readJson } from './manifests.js';
import { decideOwners } from './owners.js';
import { linesToChange } from './steps.js';

const SCRIPT = 'scripts/upgrade.js';

/** Every earlier release's scripts/upgrade.js calls this, so its argument can only grow. Returns the exit code. */
export function upgrade({ project, kitFolder, nextCommit, baseCommit }) {
  const copy = new Repository(project);
  const kit = new Repository(kitFolder, ['--git-dir=.git']);
  checkIsCommitted(copy);
  const own = copy.files('HEAD');
  baseCommit ??= findBase(copy, kit, own, nextCommit);
  const [base, next] = [baseCommit, nextCommit].map((commit) => inScopeOf(own, kit.files(commit)));
  const [oldVersion, version] = [base, next].map((files) => readJson(files, 'package.json').version);
  const [from, to] = [`${oldVersion} (${baseCommit.slice(0, 7)})`, `${version} (${nextCommit.slice(0, 7)})`];
  if (baseCommit === nextCommit) {
    console.log(`The kit is up to date: ${to}.`);
    printSteps(copy, next, oldVersion);
    return 0;
  }
  const isOlderRelease = String(version).localeCompare(oldVersion, 'en', { numeric: true }) < 0;
  if (kit.isAncestor(nextCommit, baseCommit) || (isOlderRelease && !kit.isAncestor(baseCommit, nextCommit)))
    throw new Refusal(
      `${to} is older than this copy's kit, ${from}. To undo an upgrade, git revert its commit.`,
    );

  const { notes, conflicts } = mergeKit(copy, kit, { base, own, next }, { version, commit: nextCommit });
  console.log(`The kit went from ${from} to ${to}. Nothing is committed yet.${indented(notes)}\n`);
  const isFrozen = freezeOldRules(copy);
  if (conflicts.length > 0) {
    console.log(
      `\nCONFLICT: you and the kit both changed these. Edit each to what it should be, and git add it.${indented(conflicts)}`,
    );
  }
  printSteps(copy, next, oldVersion);
  console.log(
    `\nTo go on, read what docs/upgrading.md says of ${version}, then:${indented(['npm test', 'git add -A', 'git commit'])}`,
  );
  console.log('To go back:\n  git reset --hard');
  return isFrozen && conflicts.length === 0 ? 0 : 1;
}

function checkIsCommitted(copy) {
  if (!copy.succeeds('cat-file', '-e', 'HEAD:./package.json')) {
    const commands = ['git init', 'git add -A', 'git commit -m "My game"'];
    throw new Refusal(`An upgrade needs a git commit to go back to. Make one:${indented(commands)}`);
  }
  const changes = copy.list('status', '--porcelain', '--untracked-files=all', '--', ':/', `:!${SCRIPT}`);
  if (changes.length > 0)
    throw new Refusal(
      `There are uncommitted changes. Commit or stash them first:${indented(changes.slice(0, 20))}`,
    );
  if (copy.bytes(['cat-file', 'blob', 'HEAD:./shared/package.json']).includes('\r\n')) {
    const commands = ['git -c core.autocrlf=input add --renormalize .', 'git commit -m "Store LF"'];
    throw new Refusal(
      `Your files are committed with CRLF, so every line would conflict. First run:${indented(commands)}`,
    );
  }
}

/** A copy may have renamed the scope of its packages, and the kit's files must then import them by that name. */
function inScopeOf(own, files) {
  const [kitScope, ownScope] = [files, own].map(
    (each) => /^@.+\//.exec(readJson(each, 'shared/package.json')?.name)?.[0],
  );
  if (!kitScope || !ownScope) return files;
  for (const file of files.values()) {
    if (!file.text.includes('\0')) file.text = file.text.replaceAll(kitScope, ownScope);
  }
  return files;
}

function mergeKit(copy, kit, { base, own, next }, record) {
  const { isUsers, notes } = decideOwners({ base, own, next });
  const exists = (path) => existsSync(join(copy.folder, path));
  // The script was probably taken by hand. Unless the user has edited it, the kit's replaces it with no merge.
  const isScriptTaken = exists(SCRIPT) && kit.succeeds('cat-file', '-e', copy.list('hash-object', SCRIPT)[0]);
  const isMerged = (path) =>
    !isUsers(path) && (path !== SCRIPT || !isScriptTaken) && (path !== LOCK || own.has(LOCK));
  const [before, after] = [base, next].map((files) => new Map([...files].filter(([path]) => isMerged(path))));

  /** Sets a file's result, rather than leave it to git. */
  function settle(path, text) {
    before.delete(path);
    if (own.has(path)) before.set(path, own.get(path));
    after.set(path, { mode: '100644', ...own.get(path), text });
  }
  const ownCode = [...own].filter(([path]) => /\.[jt]s$/.test(path) && !before.has(path));
  const isImported = (name) => ownCode.some(([, { text }]) => new RegExp(`['"]${name}['"/]`).test(text));
  for (const path of after.keys()) {
    if (own.has(path) && (path === LOCK || MANIFEST.test(path)))
      settle(path, mergeManifest(path, [base, own, next], isImported, notes));
  }
  settle(RECORD, jsonText({ format: 1, ...record }));
  // A zip loses file modes, and that is no reason to keep a file that the kit deletes.
  for (const [path, file] of before) {
    if (own.has(path) && !after.has(path)) before.set(path, { ...file, mode: own.get(path).mode });
  }

  // Git would write over these without a word.
  const ignored = [...after.keys()].filter(
    (path) => !own.has(path) && exists(path) && copy.succeeds('check-ignore', path),
  );
  if (ignored.length > 0)
    throw new Refusal(
      `The kit adds these, and git ignores your files there. Move them first:${indented(ignored)}`,
    );
  const conflicts = copy.merge(
    [...own.keys()].filter(isMerged),
    before,
    after,
    `Upgrade the kit to ${record.version}`,
  );
  if (isScriptTaken) writeFileSync(join(copy.folder, SCRIPT), next.get(SCRIPT).text, 'latin1');
  return { notes, conflicts };
}

/** HEAD still has the rules that made the players' replays, and the kit that they ran on. */
function freezeOldRules(copy) {
  const command = `npm run --silent freeze -- --from ${copy.list('rev-parse', '--short=12', 'HEAD')[0]}`;
  const { status } = spawnSync(`node scripts/install.js && ${command}`, {
    cwd: copy.folder,
    shell: true,
    stdio: 'inherit',
  });
  // So that `git reset --hard` takes them back too.
  copy.spawn(['add', '--', 'shared/src/games/*/frozen/*']);
  if (status !== 0) {
    console.log(
      `\nNOT FROZEN: replays of your games may not verify until this has run. It works at any later time too.${indented(['npm install', command])}`,
    );
  }
  return status === 0;
}

function printSteps(copy, next, oldVersion) {
  const lines = linesToChange(copy, next, oldVersion);
  if (lines.length === 0) return;
  console.log(
    `\nCHANGE these lines, or delete a test or a benchmark that you do not need:${indented(lines)}`,
  );
}
