// Brings a copy's kit up to date: see docs/upgrading.md. This file only fetches the new kit, and runs that kit's own
// scripts/upgrade/, which knows its newest steps. It needs just Node and git, so a copy of any age can take it alone.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';

const USAGE = `Usage: node scripts/upgrade.js SOURCE [REF] [--base REF]
  SOURCE  the kit's git URL or path, or the name of a remote
  REF     the branch, tag or commit to upgrade to; by default, SOURCE's HEAD
  --base  the commit of SOURCE that this copy's kit came from, if it cannot be found`;

class Refusal extends Error {
  name = 'Refusal';
}

function git(folder, args, failure) {
  const { status, stdout, stderr, error } = spawnSync('git', args, { cwd: folder, encoding: 'utf8' });
  if (error) throw new Refusal('git is not installed, or not on the PATH.');
  if (status !== 0) throw new Refusal(`${failure}\n${stderr.trim()}`);
  return stdout.trim();
}

function readArguments() {
  const options = { base: { type: 'string' }, help: { type: 'boolean', short: 'h' } };
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const [source, ref = 'HEAD', extra] = positionals;
    if (extra !== undefined)
      throw new Error('There are too many arguments. Put a path with spaces in quotes.');
    if (!source && !values.help) throw new Error('SOURCE is missing.');
    return { ...values, source, ref };
  } catch (error) {
    throw new Refusal(`${error.message}\n${USAGE}`);
  }
}

function findProject(folder) {
  if (['package.json', 'shared/src'].every((name) => existsSync(join(folder, name)))) return folder;
  if (folder === dirname(folder)) throw new Refusal("Run this in your project's folder.");
  return findProject(dirname(folder));
}

function urlOf(source, project) {
  // npm runs a script in the project's root, wherever it was typed.
  const typedIn = process.env.npm_lifecycle_event === 'upgrade' ? process.env.INIT_CWD : undefined;
  const path = resolve(typedIn ?? '.', source);
  if (!existsSync(path)) return git(project, ['ls-remote', '--get-url', '--', source], 'SOURCE is no URL.');
  if (realpathSync(path) !== realpathSync(project)) return path;
  throw new Refusal('SOURCE is this project itself. Give the URL or path of the kit.');
}

async function main(kitFolder) {
  const { source, ref, base, help } = readArguments();
  if (help) return console.log(USAGE);
  const project = findProject(process.cwd());
  git(
    project,
    ['clone', '--quiet', '--bare', '--', urlOf(source, project), join(kitFolder, '.git')],
    'SOURCE is not a git repository that can be read:',
  );
  const inKit = (args, failure) => git(kitFolder, ['--git-dir=.git', '--work-tree=.', ...args], failure);
  const commitOf = (name) =>
    inKit(
      ['rev-parse', '--verify', '--end-of-options', `${name}^{commit}`],
      `SOURCE has no branch, tag or commit '${name}'.`,
    );
  const nextCommit = commitOf(ref);
  inKit(
    ['checkout', nextCommit, '--', 'package.json', 'scripts/upgrade/'],
    `'${ref}' of SOURCE is not a version of the kit, or is older than 0.3.0.`,
  );
  const { upgrade } = await import(pathToFileURL(join(kitFolder, 'scripts/upgrade/main.js')).href);
  return upgrade({ project, kitFolder, nextCommit, baseCommit: base && commitOf(base) });
}

const kitFolder = mkdtempSync(join(tmpdir(), 'kit-'));
try {
  process.exitCode = await main(kitFolder);
} catch (error) {
  if (error.name !== 'Refusal') throw error;
  console.error(`${error.message}\nNothing was changed.`);
  process.exitCode = 2;
} finally {
  rmSync(kitFolder, { recursive: true, force: true, maxRetries: 5 });
}
