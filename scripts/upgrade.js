// Brings a copy's kit up to date: see docs/upgrading.md. It is one file of plain JavaScript that needs only Node
// and git, so that a copy of any age can take it and run it.
//
// Three versions of the project meet here: `own` is the copy, `base` is the kit that it has, and `next` is the kit
// that it is to get. The step from base to next, less the user's files, becomes a commit, which git cherry-picks.
import { isUtf8 } from 'node:buffer';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';

const USAGE = `Usage: node scripts/upgrade.js SOURCE [REF] [--base REF]
  SOURCE  the kit's git URL or path, or the name of a remote
  REF     the branch, tag or commit to upgrade to; by default, SOURCE's HEAD
  --base  the commit of SOURCE that this copy's kit came from, if it cannot be found`;

const SCRIPT = 'scripts/upgrade.js';
const RECORD = 'kit-version.json';
const LOCK = 'package-lock.json';
const MANIFEST = /(^|\/)package\.json$/;

// Whose files are whose

const USERS_FILE = /^((shared|client)\/src\/games\/.*|README\.md|\.env)$/;
/** The user's too, but the kit cannot run without them. */
const NEEDED_FILES = ['server/src/hooks.ts', 'client/src/hooks.ts'];
const NAMED_AFTER_GAME = /^(?:e2e\/(?:tests|slow|bench)|docs(?:\/images)?|scripts(?=\/.+\/))\/([^/.]+)/;
const ARENA_FILES = ['docs/tutorial.md', 'docs/maps.md', 'docs/images/horde.jpg', 'docs/images/editor.jpg'];

function gamesIn(...trees) {
  const paths = trees.flatMap((tree) => [...tree.keys()]);
  return new Set(paths.flatMap((path) => /^\w+\/src\/games\/([^/]+)\//.exec(path)?.[1] ?? []));
}

function isUsersFile(path, games) {
  const isListed = [RECORD, ...NEEDED_FILES, ...ARENA_FILES].includes(path);
  return isListed || USERS_FILE.test(path) || games.has(NAMED_AFTER_GAME.exec(path)?.[1]);
}

// Git

class Refusal extends Error {}

class Repository {
  constructor(folder, options = []) {
    this.folder = folder;
    this.options = options;
  }

  spawn(args, input) {
    const result = spawnSync('git', [...this.options, ...args], {
      cwd: this.folder,
      input,
      maxBuffer: Infinity,
    });
    if (result.error?.code === 'ENOENT') throw new Refusal('git is not installed, or not on the PATH.');
    return result;
  }

  succeeds(...args) {
    return this.spawn(args).status === 0;
  }

  bytes(args, input) {
    const { status, stdout, stderr } = this.spawn(args, input);
    if (status !== 0) throw new Refusal(`git ${args[0]} failed:\n${String(stderr).trim()}`);
    return stdout;
  }

  /** What git printed, by lines, or by entries if it was given -z. */
  list(...args) {
    return String(this.bytes(args))
      .split(args.includes('-z') ? '\0' : '\n')
      .filter(Boolean);
  }

  /** A commit's files, as a map from path to { mode, id }. */
  tree(commit) {
    const entries = this.list('ls-tree', '-r', '-z', commit).map((entry) =>
      /^(\d+) blob (\w+)\t(.*)/s.exec(entry),
    );
    return new Map(entries.filter(Boolean).map(([, mode, id, path]) => [path, { mode, id }]));
  }

  /** The same with each file's `text`. That is Latin-1, which holds any bytes unchanged. */
  files(commit, isWanted = () => true) {
    const tree = this.tree(commit);
    const wanted = [...tree].filter(([path]) => isWanted(path)).map(([, file]) => file);
    const output = this.bytes(['cat-file', '--batch'], wanted.map(({ id }) => `${id}\n`).join(''));
    let end = -1;
    for (const file of wanted) {
      const start = output.indexOf('\n', end + 1) + 1;
      end = start + Number(output.toString('latin1', end + 1, start).split(' ')[2]);
      file.text = output.toString('latin1', start, end);
    }
    return tree;
  }

  isAncestor(older, newer) {
    return this.succeeds('merge-base', '--is-ancestor', older, newer);
  }
}

function blobId(text) {
  return createHash('sha1').update(`blob ${text.length}\0${text}`, 'latin1').digest('hex');
}

function openCopy() {
  const isProject = (folder) =>
    ['package.json', 'shared/src'].every((name) => existsSync(join(folder, name)));
  let folder = process.cwd();
  while (!isProject(folder) && folder !== dirname(folder)) folder = dirname(folder);
  if (!isProject(folder)) throw new Refusal("Run this in your project's folder.");
  const copy = new Repository(folder);
  if (!copy.succeeds('cat-file', '-e', 'HEAD:./package.json')) {
    throw new Refusal(
      'An upgrade needs a git commit to go back to. Make one:\n  git init\n  git add -A\n  git commit -m "My game"',
    );
  }
  const changes = copy.list('status', '--porcelain', '--untracked-files=all', '--', ':/', `:!${SCRIPT}`);
  if (changes.length > 0) {
    throw new Refusal(
      `There are uncommitted changes. Commit or stash them first:${indented(changes.slice(0, 20))}`,
    );
  }
  return copy;
}

function cloneKit(copy, source, folder) {
  // npm runs a script in the project's root, wherever it was typed.
  const typedIn = process.env.npm_lifecycle_event === 'upgrade' ? process.env.INIT_CWD : undefined;
  const path = resolve(typedIn ?? '.', source);
  if (existsSync(path) && realpathSync(path) === realpathSync(copy.folder)) {
    throw new Refusal('SOURCE is this project itself. Give the URL or path of the kit.');
  }
  const [url] = existsSync(path) ? [path] : copy.list('ls-remote', '--get-url', '--', source);
  const { status, stderr } = copy.spawn(['clone', '--quiet', '--bare', '--', url, folder]);
  if (status !== 0)
    throw new Refusal(`SOURCE is not a git repository that can be read:\n${String(stderr).trim()}`);
  // Git may be set to use a bare repository only when it is named.
  return new Repository(folder, ['--git-dir=.']);
}

function commitOf(kit, ref) {
  const { status, stdout } = kit.spawn(['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`]);
  if (status !== 0) throw new Refusal(`SOURCE has no branch, tag or commit '${ref}'.`);
  const commit = String(stdout).trim();
  if (!kit.succeeds('cat-file', '-e', `${commit}:shared/package.json`)) {
    throw new Refusal(`'${ref}' of SOURCE is not a version of the kit: it has no shared/package.json.`);
  }
  return commit;
}

// Differences that are no edits: line endings, and a renamed scope of the packages

const isBinary = (text) => text.includes('\0') || !isUtf8(Buffer.from(text, 'latin1'));
const hasCrlf = (text) => text.split('\r\n').length > text.split(/(?<!\r)\n/).length;
const scopeOf = (files) => /^@.+\//.exec(readJson(files, 'shared/package.json')?.name)?.[0];

function restyled(text, fromScope, toScope, lineEnd) {
  if (isBinary(text)) return text;
  const renamed = fromScope && toScope ? text.replaceAll(fromScope, toScope) : text;
  return renamed.replace(/\r?\n/g, lineEnd);
}

/** The kit's files as this copy would hold them. */
function inStyleOf(own, files) {
  const texts = [...own.values()].flatMap(({ text }) => (text && !isBinary(text) ? text : []));
  const isMostlyCrlf = texts.filter(hasCrlf).length > texts.length / 2;
  const scopes = [scopeOf(files), scopeOf(own)];
  const entries = [...files].map(([path, { mode, text }]) => {
    const ownText = own.get(path)?.text;
    const isCrlf = ownText === undefined ? isMostlyCrlf : hasCrlf(ownText);
    // A carriage return in the kit's own file is meant.
    const lineEnd = isCrlf ? '\r\n' : '\n';
    return [path, { mode, text: text.includes('\r') ? text : restyled(text, ...scopes, lineEnd) }];
  });
  return new Map(entries);
}

// Finding the base

function findBase(copy, kit, own, nextCommit) {
  // Later versions count too, so that a step backwards is seen. Other branches may be the user's own.
  const head = kit.succeeds('rev-parse', '--verify', 'HEAD') ? ['HEAD'] : [];
  const history = kit.list('rev-list', '--topo-order', nextCommit, ...head, '--tags', '--');
  const ownHistory = new Set(copy.list('rev-list', 'HEAD', '--'));
  const shared = history.find((commit) => ownHistory.has(commit));
  const recorded = recordedCommit(kit, own);
  if (recorded) return shared && kit.isAncestor(recorded, shared) ? shared : recorded;
  return shared ?? mostAlike(copy, kit, own, history, nextCommit);
}

function recordedCommit(kit, own) {
  if (!own.has(RECORD)) return undefined;
  const { format, commit, version } = readJson(own, RECORD);
  if (format !== 1 || !/^[\da-f]{40,64}$/.test(commit)) {
    throw new Refusal(
      `${RECORD} is damaged, or from a later ${SCRIPT}. Take the newest script, or give --base.`,
    );
  }
  if (kit.succeeds('cat-file', '-e', commit)) return commit;
  throw new Refusal(
    `This copy has the kit ${version} (${commit.slice(0, 7)}), and SOURCE lacks that commit. SOURCE may be older, or a shallow clone. If its history was rewritten, give --base.`,
  );
}

/** The commit whose kit differs in the fewest files, and then lines, from the copy as it is or as it began. */
function mostAlike(copy, kit, own, history, nextCommit) {
  const kitScope = scopeOf(kit.files(nextCommit, (path) => MANIFEST.test(path)));
  const versions = history.toReversed().map((commit) => ({ commit, tree: kit.tree(commit) }));
  const games = gamesIn(...versions.map(({ tree }) => tree));
  const everyPath = new Set(versions.flatMap(({ tree }) => [...tree.keys()]));
  const paths = [...everyPath].filter((path) => path !== SCRIPT && !isUsersFile(path, games));

  const first = copy.list('rev-list', 'HEAD', '--', 'shared/package.json').at(-1) ?? 'HEAD';
  const matches = [own, copy.files(first, (path) => everyPath.has(path))].flatMap((files) => {
    const scope = scopeOf(files);
    const held = paths.filter((path) => files.has(path));
    const texts = new Map(held.map((path) => [path, restyled(files.get(path).text, scope, kitScope, '\n')]));
    const ids = new Map(held.map((path) => [path, blobId(texts.get(path))]));
    return versions.map(({ commit, tree }) => {
      const differing = paths.filter((path) => tree.get(path)?.id !== ids.get(path));
      return {
        commit,
        texts,
        differing,
        sameCount: held.filter((path) => tree.get(path)?.id === ids.get(path)).length,
      };
    });
  });
  const fewest = Math.min(...matches.map(({ differing }) => differing.length));
  // On a tie the oldest wins: a change that is merged twice does no harm, and one that is skipped is lost.
  const [best] = matches
    .filter(({ differing }) => differing.length === fewest)
    .map((match) => ({ ...match, lines: differingLines(kit, match) }))
    .sort((a, b) => a.lines - b.lines);

  const [isShallow] = kit.list('rev-parse', '--is-shallow-repository');
  const mayLackHistory =
    !kit.succeeds('rev-parse', '--verify', `${best.commit}^`) &&
    (isShallow === 'true' || best.commit === nextCommit);
  const isOtherRelease = versionOf(kit, best.commit) !== readJson(own, 'package.json').version;
  if (best.sameCount < fewest || (fewest > 0 && mayLackHistory && isOtherRelease)) {
    throw new Refusal(
      'SOURCE has no version of the kit that is like this copy. It needs its whole history, so it cannot be a shallow clone or a zip. If you know the commit that this copy came from, give it as --base.',
    );
  }
  return best.commit;
}

function differingLines(kit, { commit, texts, differing }) {
  const files = kit.files(commit, (path) => differing.includes(path));
  const counts = differing.map((path) => {
    const [a, b] = [texts.get(path), files.get(path)?.text].map((text) => new Set(text?.split('\n')));
    return [...a, ...b].filter((line) => a.has(line) !== b.has(line)).length;
  });
  return counts.reduce((sum, count) => sum + count, 0);
}

function versionOf(kit, commit) {
  return readJson(
    kit.files(commit, (path) => path === 'package.json'),
    'package.json',
  ).version;
}

// package.json and the lock file, which are merged by key: by line, any two new dependencies would conflict

function readJson(files, path) {
  if (!files.has(path)) return undefined;
  try {
    // trim() also drops a byte order mark.
    return JSON.parse(Buffer.from(files.get(path).text, 'latin1').toString().trim());
  } catch (error) {
    throw new Refusal(`${path} is not valid JSON: ${error.message}`);
  }
}

function jsonText(value, model = '') {
  const text = `${JSON.stringify(value, null, /^[ \t]+/m.exec(model)?.[0] ?? 2)}\n`;
  return Buffer.from(hasCrlf(model) ? text.replaceAll('\n', '\r\n') : text).toString('latin1');
}

/** Where both changed one value, the user's stays, and `onKept` hears of it. */
function mergeJson(base, own, next, onKept, keys = []) {
  if (isDeepStrictEqual(next, base) || isDeepStrictEqual(next, own)) return own;
  if (isDeepStrictEqual(own, base)) return next;
  // A locked package is taken whole, and is the user's choice only if its version is.
  if (keys.at(-1)?.includes('node_modules/')) return own?.version === base?.version ? next : (own ?? next);
  if (Array.isArray(own) && Array.isArray(next)) {
    const isOld = (item) => base?.includes(item);
    return [
      ...new Set([
        ...own.filter((item) => next.includes(item) || !isOld(item)),
        ...next.filter((item) => !isOld(item)),
      ]),
    ];
  }
  if (![own ?? {}, next ?? {}].every((value) => value.constructor === Object)) {
    onKept(keys.join('.'), next);
    return own;
  }
  const names = Object.keys({ ...own, ...next });
  if (/dependencies$|^packages$/i.test(keys.at(-1))) names.sort((a, b) => a.localeCompare(b, 'en'));
  return Object.fromEntries(
    names.map((name) => [name, mergeJson(base?.[name], own?.[name], next?.[name], onKept, [...keys, name])]),
  );
}

function mergeManifest(path, versions, isImported, notes) {
  const [base, own, next] = versions.map((files) => readJson(files, path));
  // Under a name of the user's, the version is theirs too.
  if (own.name !== base?.name) Object.assign(next, { name: base?.name, version: base?.version });
  for (const kind of ['dependencies', 'devDependencies']) {
    for (const [name, range] of Object.entries(base?.[kind] ?? {})) {
      const isDropped = !next.dependencies?.[name] && !next.devDependencies?.[name];
      if (isDropped && isImported(name)) next[kind] = { ...next[kind], [name]: range };
    }
  }
  const merged = mergeJson(base, own, next, (key, value) => {
    if (path === LOCK || key === 'version') return;
    notes.push(`${path}: your ${key} stays. The kit now has ${JSON.stringify(value) ?? 'none'}.`);
  });
  const model = versions[1].get(path).text;
  return isDeepStrictEqual(merged, own) ? model : jsonText(merged, model);
}

// The upgrade

/** The two sides of the step, each a map from path to { mode, text }. The user's files are in neither. */
function planStep(copy, { base, own, next }, isUsers, notes) {
  const [before, after] = [base, next].map((files) => new Map([...files].filter(([path]) => !isUsers(path))));
  /** Sets a file's result, rather than leave it to git. */
  const settle = (path, text) => {
    before.delete(path);
    if (own.has(path)) before.set(path, own.get(path));
    after.set(path, { mode: '100644', ...own.get(path), text });
  };
  const isImported = (name) => {
    const patterns = ["'", '"'].flatMap((quote) => ['-e', quote + name + quote, '-e', `${quote}${name}/`]);
    const { stdout } = copy.spawn(['grep', '-lzF', ...patterns, '--', '*.ts', '*.js']);
    return String(stdout)
      .split('\0')
      .some((path) => path && !before.has(path));
  };
  for (const path of after.keys()) {
    if (path !== LOCK && !MANIFEST.test(path)) continue;
    if (own.has(path)) settle(path, mergeManifest(path, [base, own, next], isImported, notes));
    else if (path === LOCK) [before, after].forEach((side) => side.delete(LOCK));
  }
  for (const path of NEEDED_FILES) {
    if (next.has(path) && !existsSync(join(copy.folder, path))) settle(path, next.get(path).text);
  }
  // A zip loses file modes, and that is no reason to keep a file that the kit deletes.
  for (const [path, file] of before) {
    if (own.has(path) && !after.has(path)) before.set(path, { ...file, mode: own.get(path).mode });
  }
  return { before, after, settle };
}

/** Writes the step as two commits on no branch, and returns the second. */
function commitStep(copy, ownKitPaths, { before, after }, subject) {
  const [prefix = ''] = copy.list('rev-parse', '--show-prefix');
  const utf8 = (text) => Buffer.from(text).toString('latin1');
  const quoted = (path) => utf8(JSON.stringify(prefix + path));
  const data = (text) => `data ${text.length}\n${text}`;
  const commit = (mark, parent, removed, files) => [
    `commit refs/upgrade\nmark ${mark}\ncommitter upgrade <> 0 +0000\n${data(utf8(`${subject}\n`))}from ${parent}`,
    ...[...removed].map((path) => `D ${quoted(path)}`),
    ...[...files].map(([path, { mode, text }]) => `M ${mode} inline ${quoted(path)}\n${data(text)}`),
  ];
  const commands = [
    ...commit(':1', copy.list('rev-parse', 'HEAD')[0], ownKitPaths, before),
    ...commit(':2', ':1', before.keys(), after),
    'reset refs/upgrade\n\nget-mark :2\n',
  ];
  return String(copy.bytes(['fast-import', '--quiet'], Buffer.from(commands.join('\n'), 'latin1'))).trim();
}

/** Returns the paths in conflict. */
function applyStep(copy, commit, newPaths) {
  const inTheWay = newPaths.filter(
    (path) => existsSync(join(copy.folder, path)) && copy.succeeds('check-ignore', path),
  );
  if (inTheWay.length > 0) {
    throw new Refusal(
      `The kit adds these, and git ignores your files there. Move them first:${indented(inTheWay)}`,
    );
  }
  // When the kit renames a folder, files that the user put in it stay where they are.
  const { status, stderr } = copy.spawn([
    '-c',
    'merge.directoryRenames=false',
    'cherry-pick',
    '--no-commit',
    commit,
  ]);
  const conflicts = copy.list('status', '--porcelain').filter((line) => /^(U.|.U|AA|DD)/.test(line));
  if (status !== 0 && conflicts.length === 0)
    throw new Refusal(`git could not merge:\n${String(stderr).trim()}`);
  return conflicts;
}

function upgrade(copy, kit, ref, baseRef) {
  const nextCommit = commitOf(kit, ref);
  const own = copy.files('HEAD', (path) => !USERS_FILE.test(path));
  const baseCommit = baseRef ? commitOf(kit, baseRef) : findBase(copy, kit, own, nextCommit);
  const [base, next] = [baseCommit, nextCommit].map((commit) => inStyleOf(own, kit.files(commit)));
  const [oldVersion, version] = [base, next].map((files) => readJson(files, 'package.json').version);
  const [from, to] = [`${oldVersion} (${baseCommit.slice(0, 7)})`, `${version} (${nextCommit.slice(0, 7)})`];

  const [shipped, owned] = [gamesIn(base, next), gamesIn(own)];
  // A game of the user's may share its name with a page or a test of the kit's.
  const isUsers = (path) => isUsersFile(path, own.has(path) && !base.has(path) ? owned : shipped);
  const isSame = (path) => isUsers(path) || isDeepStrictEqual(base.get(path), next.get(path));
  const isLacking = (path) => next.has(path) && !existsSync(join(copy.folder, path));
  if ([...base.keys(), ...next.keys()].every(isSame) && !NEEDED_FILES.some(isLacking)) {
    console.log(`The kit is up to date: ${to}.`);
    return 0;
  }
  const isOlderRelease = String(version).localeCompare(oldVersion, 'en', { numeric: true }) < 0;
  if (!kit.isAncestor(baseCommit, nextCommit) && (isOlderRelease || kit.isAncestor(nextCommit, baseCommit))) {
    throw new Refusal(
      `${to} is older than this copy's kit, ${from}. To undo an upgrade, git revert its commit.`,
    );
  }

  const notes = [...gamesIn(next)]
    .filter((game) => game !== 'common' && !owned.has(game) && !gamesIn(base).has(game))
    .map((game) => `The kit has a new game, ${game}. docs/upgrading.md says how to take it.`);
  const step = planStep(copy, { base, own, next }, isUsers, notes);
  step.settle(RECORD, jsonText({ format: 1, version, commit: nextCommit }));

  // This script was probably taken by hand. Unless the user has edited it, the kit's replaces it with no merge.
  const scriptPath = join(copy.folder, SCRIPT);
  const script = existsSync(scriptPath) && readFileSync(scriptPath, 'latin1').replaceAll('\r\n', '\n');
  const isScriptTaken = script && (!base.has(SCRIPT) || kit.succeeds('cat-file', '-e', blobId(script)));
  if (isScriptTaken) [step.before, step.after].forEach((side) => side.delete(SCRIPT));

  const ownKitPaths = [...own.keys()].filter((path) => !isUsers(path));
  const commit = commitStep(copy, ownKitPaths, step, `Upgrade the kit to ${version}`);
  const conflicts = applyStep(
    copy,
    commit,
    [...step.after.keys()].filter((path) => !own.has(path)),
  );
  if (isScriptTaken && next.has(SCRIPT)) writeFileSync(scriptPath, next.get(SCRIPT).text, 'latin1');

  console.log([`The kit went from ${from} to ${to}. Nothing is committed yet.`, ...notes].join('\n'));
  if (conflicts.length > 0) {
    console.log(
      `\nCONFLICT: you and the kit both changed these. Edit each to what it should be, and git add it.${indented(conflicts)}`,
    );
  }
  console.log(
    `\nTo go on, read what docs/upgrading.md says of ${version}, then:${indented(['npm install', 'npm test', 'git add -A', 'git commit'])}`,
  );
  console.log('To go back:\n  git reset --hard');
  return conflicts.length > 0 ? 1 : 0;
}

function indented(lines) {
  return lines.map((line) => `\n  ${line}`).join('');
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

function main() {
  const { source, ref, base, help } = readArguments();
  if (help) return console.log(USAGE);
  const copy = openCopy();
  const folder = mkdtempSync(join(tmpdir(), 'kit-'));
  try {
    return upgrade(copy, cloneKit(copy, source, folder), ref, base);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

try {
  process.exitCode = main();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.error(`${error.message}\nNothing was changed.`);
  process.exitCode = 2;
}
