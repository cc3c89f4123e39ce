// Runs the real script, with the real git, on a kit of a few small files.
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const SCRIPT = fs.readFileSync(join(import.meta.dirname, 'upgrade.js'), 'utf8').replaceAll('\r\n', '\n');
const temporary = fs.mkdtempSync(join(tmpdir(), 'upgrade '));
/** With none of this machine's git settings, not even a name. */
const env = { PATH: process.env.PATH, HOME: temporary, GIT_CONFIG_NOSYSTEM: '1' };

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
/** Twelve lines, some of them replaced. */
const lines = (name, changes = {}) =>
  Array.from({ length: 12 }, (_, index) => `${changes[index] ?? `${name}, line ${index}`}\n`).join('');
const lock = (versions) =>
  json({
    packages: Object.fromEntries(
      Object.entries(versions).map(([name, version]) => [`node_modules/${name}`, { version }]),
    ),
  });

const MANIFEST = { name: 'kit', version: '0.1.0', type: 'module', scripts: { test: 'old' } };
const DEPENDENCIES = { dropped: '1', three: '1', used: '1' };
const USERS_FILES = [
  'README.md',
  'shared/src/games/index.ts',
  'shared/src/games/sync.test.ts',
  'shared/src/games/arena/index.ts',
  'client/src/games/arena/index.ts',
  'e2e/tests/arena/match.spec.ts',
  'e2e/bench/arena/sim.bench.ts',
  'docs/arena.md',
  'docs/tutorial.md',
  'docs/maps.md',
  'docs/images/editor.jpg',
];
const NEW_GAME = [
  'shared/src/games/golf/index.ts',
  'e2e/slow/golf/a.test.ts',
  'e2e/tests/golf.spec.ts',
  'scripts/golf/make-art.ts',
  'docs/golf.md',
];
const filled = (paths, text) => Object.fromEntries(paths.map((path) => [path, `${path} ${text}\n`]));

const FIRST = {
  'package.json': json({ ...MANIFEST, dependencies: DEPENDENCIES }),
  'package-lock.json': lock(DEPENDENCIES),
  'shared/package.json': json({ name: '@kit/shared' }),
  'shared/src/room.ts': lines('room', { 0: "import '@kit/shared';" }),
  'shared/src/link.ts': lines('link'),
  'shared/src/gone.ts': lines('gone'),
  'e2e/bench/relay/load.ts': 'old\n',
  'docs/images/graph.png': '\0old\r\n',
  'run.sh': 'run\n',
  '.gitignore': '.env\n',
  ...filled(
    ['a', 'b', 'c', 'd'].map((name) => `shared/src/${name}.ts`),
    'stays',
  ),
  ...filled(USERS_FILES, 'old'),
};
const ROOM = { 0: "import '@kit/shared';", 1: 'the kit changed this' };
const SECOND = {
  'package.json': json({
    ...MANIFEST,
    version: '0.2.0',
    scripts: { test: 'new', upgrade: 'new' },
    dependencies: { added: '1', three: '2' },
  }),
  'package-lock.json': lock({ added: '1', three: '2' }),
  'scripts/upgrade.js': SCRIPT,
  'server/src/hooks.ts': 'no hooks\n',
  'shared/src/room.ts': lines('room', ROOM),
  'shared/src/link.ts': null,
  'shared/src/connection.ts': lines('link', { 1: 'renamed' }),
  'shared/src/gone.ts': null,
  'shared/src/né w.ts': "import '@kit/shared';\n",
  'e2e/bench/relay/load.ts': 'new\n',
  'e2e/mixed.txt': 'one\r\ntwo\n',
  'docs/images/graph.png': '\0new\r\n',
  ...filled([...USERS_FILES, ...NEW_GAME, 'shared/src/games/arena/added.ts'], 'new'),
};
const THIRD = {
  'shared/src/room.ts': lines('room', { ...ROOM, 1: 'the kit changed this again' }),
  'server/src/hooks.ts': 'still no hooks\n',
  'scripts/upgrade.js': `${SCRIPT}// Later.\n`,
};

class Project {
  path = fs.mkdtempSync(join(temporary, 'my game '));

  git(...args) {
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
    return execFileSync('git', [...identity, ...args], {
      cwd: this.path,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  /** A text of null deletes the file. */
  write(files) {
    for (const [file, text] of Object.entries(files)) {
      fs.mkdirSync(dirname(join(this.path, file)), { recursive: true });
      if (text === null) fs.rmSync(join(this.path, file), { force: true });
      else fs.writeFileSync(join(this.path, file), text);
    }
    return this;
  }

  commit(files = {}) {
    this.write(files).git('init');
    this.git('add', '-A');
    this.git('commit', '-m', 'Work');
    return this;
  }

  read(file) {
    return fs.existsSync(join(this.path, file)) ? fs.readFileSync(join(this.path, file), 'utf8') : null;
  }

  expectFiles(files) {
    expect(Object.fromEntries(Object.keys(files).map((file) => [file, this.read(file)]))).toEqual(files);
  }

  /** Takes the script if it has none, as a copy of the first release does. Returns what it printed. */
  upgrade(args, expectedStatus = 0) {
    if (!this.read('scripts/upgrade.js')) this.write({ 'scripts/upgrade.js': SCRIPT });
    const options = { cwd: this.path, env, encoding: 'utf8' } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, ['scripts/upgrade.js', ...args], options);
    expect(status, stdout + stderr).toBe(expectedStatus);
    return stdout + stderr;
  }

  status() {
    return this.git('status', '--porcelain', '-uall', '--', ':!scripts/upgrade.js');
  }
}

const kit = new Project();
const toSecond = [kit.path, 'second'];

function cloned(tag = 'first') {
  const copy = new Project();
  copy.git('clone', '--branch', tag, kit.path, '.');
  return copy;
}
const unzipped = (edits = {}) => new Project().commit({ ...FIRST, ...edits });

beforeAll(() => {
  kit.commit({
    ...FIRST,
    'shared/src/room.ts': lines('room', { 0: 'early', 5: 'early' }),
    'shared/src/link.ts': null,
  });
  kit.commit(FIRST).git('tag', 'first');
  kit.write(SECOND).git('add', '-A');
  fs.chmodSync(join(kit.path, 'run.sh'), 0o755);
  kit.git('update-index', '--chmod=+x', 'run.sh');
  kit.commit().git('tag', 'second');
  kit.commit(THIRD);
});

afterAll(() => fs.rmSync(temporary, { recursive: true, force: true }));

describe('an upgrade', () => {
  const EDITS = {
    'shared/src/room.ts': lines('room', { 0: ROOM[0], 10: 'mine' }),
    'shared/src/link.ts': lines('link', { 10: 'mine' }),
    'shared/src/games/relay/index.ts': 'a game named like a benchmark of the kit\n',
    'shared/src/games/arena/index.ts': null,
    'e2e/tests/arena/match.spec.ts': null,
    'docs/tutorial.md': null,
  };

  it.each([
    ['shared history', () => cloned().commit(EDITS)],
    ['a history of its own', () => unzipped().commit(EDITS)],
    ['edits in its first commit', () => unzipped(EDITS)],
    ['the script committed', () => unzipped(EDITS).commit({ 'scripts/upgrade.js': `${SCRIPT}// Other.\n` })],
  ])('merges the kit and leaves the rest, in a copy with %s', (_, makeCopy) => {
    const copy = makeCopy().write({ '.env': 'PORT=1\n' });
    const refs = copy.git('show-ref', '--head');
    expect(copy.upgrade(toSecond)).toContain('a new game, golf');
    copy.expectFiles({
      ...SECOND,
      ...filled(USERS_FILES, 'old'),
      ...Object.fromEntries(NEW_GAME.map((path) => [path, null])),
      ...EDITS,
      '.env': 'PORT=1\n',
      'shared/src/games/arena/added.ts': null,
      'shared/src/room.ts': lines('room', { ...ROOM, 10: 'mine' }),
      'shared/src/link.ts': null,
      'shared/src/connection.ts': lines('link', { 1: 'renamed', 10: 'mine' }),
      'package.json': expect.stringContaining('"version": "0.2.0"'),
      'kit-version.json': json({
        format: 1,
        version: '0.2.0',
        commit: kit.git('rev-parse', 'second').trim(),
      }),
    });
    expect(copy.git('ls-files', '--stage', 'run.sh')).toMatch(/^100755/);
    expect(copy.git('show-ref', '--head')).toBe(refs);
  });

  it('starts where the last one ended, does nothing twice, and does not go backwards', () => {
    const copy = cloned();
    copy.upgrade(toSecond);
    copy.commit({ 'server/src/hooks.ts': 'my hooks\n' });
    expect(copy.upgrade(toSecond)).toContain('up to date');
    expect(copy.upgrade([kit.path, 'first'], 2)).toContain('is older');
    expect(copy.git('status', '--porcelain')).toBe('');
    copy.upgrade(['origin']);
    copy.expectFiles({ ...THIRD, 'server/src/hooks.ts': 'my hooks\n' });
  });

  it('knows a zip of a later version', () => {
    const copy = unzipped({ ...SECOND, 'shared/src/a.ts': 'mine\n' });
    expect(copy.upgrade([kit.path, 'first'], 2)).toContain('is older');
    copy.upgrade([pathToFileURL(kit.path).href]);
    expect(copy.read('shared/src/room.ts')).toBe(THIRD['shared/src/room.ts']);
  });

  it('shows conflicts as git does, and can be taken back and tried again', () => {
    const edits = {
      'shared/src/room.ts': lines('room', { ...ROOM, 1: 'mine' }),
      'shared/src/gone.ts': lines('gone', { 1: 'mine' }),
      'docs/images/graph.png': '\0mine',
    };
    const copy = unzipped().commit(edits);
    expect(copy.upgrade(toSecond, 1)).toMatch(/CONFLICT[^]*UU shared\/src\/room.ts[^]*git reset --hard/);
    expect(copy.status().match(/^U.*/gm)).toEqual([
      'UU docs/images/graph.png',
      'UD shared/src/gone.ts',
      'UU shared/src/room.ts',
    ]);
    expect(copy.read('shared/src/room.ts')).toMatch(
      /<{7} HEAD\nmine\n={7}\nthe kit changed this\n>{7} .*0\.2\.0/,
    );
    expect(copy.upgrade(toSecond, 2)).toContain('uncommitted');
    copy.git('reset', '--hard');
    expect(copy.status()).toBe('');
    copy.expectFiles({ ...FIRST, ...edits, 'scripts/upgrade.js': SCRIPT, 'kit-version.json': null });
  });

  it("keeps the user's name, version, scripts and dependencies", () => {
    const own = { ...MANIFEST, name: 'jeu-d’été', scripts: { test: 'mine', deploy: 'mine' } };
    const copy = unzipped({
      'package.json': `\uFEFF${json({ ...own, dependencies: { ...DEPENDENCIES, howler: '3' } })}`,
      'package-lock.json': lock({ ...DEPENDENCIES, howler: '3' }),
      'client/src/games/mine/index.ts': "import 'used/part.js';\n",
    });
    expect(copy.upgrade(toSecond)).toContain('your scripts.test stays. The kit now has "new"');
    copy.expectFiles({
      'package.json': json({
        ...own,
        scripts: { ...own.scripts, upgrade: 'new' },
        dependencies: { added: '1', howler: '3', three: '2', used: '1' },
      }),
      'package-lock.json': lock({ added: '1', howler: '3', three: '2' }),
    });
  });

  it('follows a copy that was committed with CRLF, and renamed its packages', () => {
    const restyled = (text) =>
      text.includes('\0') ? text : text.replaceAll('\n', '\r\n').replaceAll('@kit/', '@mine/');
    const files = Object.entries({ ...FIRST, ...EDITS }).map(([path, text]) => [
      path,
      text && restyled(text),
    ]);
    const copy = unzipped(Object.fromEntries(files));
    copy.upgrade(toSecond);
    copy.expectFiles({
      'shared/src/room.ts': restyled(lines('room', { ...ROOM, 10: 'mine' })),
      'shared/src/connection.ts': restyled(lines('link', { 1: 'renamed', 10: 'mine' })),
      'shared/src/né w.ts': "import '@mine/shared';\r\n",
      'shared/src/gone.ts': null,
      'docs/images/graph.png': SECOND['docs/images/graph.png'],
    });
  });

  it('works in a CRLF checkout', () => {
    const copy = new Project();
    copy.git('clone', '-c', 'core.autocrlf=true', '--branch', 'first', kit.path, '.');
    copy.upgrade(toSecond);
    expect(copy.read('shared/src/room.ts')).toBe(SECOND['shared/src/room.ts'].replaceAll('\n', '\r\n'));
  });

  it('works in a folder of a larger repository, from a relative path', () => {
    const inFolder = (folder) => Object.entries(FIRST).map(([path, text]) => [`${folder}/${path}`, text]);
    const copy = new Project().commit(Object.fromEntries([...inFolder('one'), ...inFolder('two')]));
    copy.path = join(copy.path, 'one');
    copy.upgrade([kit.path.replace(temporary, '../..'), 'second']);
    copy.expectFiles({
      'shared/src/room.ts': SECOND['shared/src/room.ts'],
      '../two/shared/src/room.ts': FIRST['shared/src/room.ts'],
    });
  });

  it('takes the base from --base when the copy is like no version', () => {
    const copy = unzipped(
      filled(
        Object.keys(FIRST).filter((path) => /src\/.\.ts|gitignore|run/.test(path)),
        'mine',
      ),
    );
    copy.commit({ 'kit-version.json': '{}' });
    expect(copy.upgrade(toSecond, 2)).toContain('--base');
    copy.upgrade([...toSecond, '--base', 'first']);
    expect(copy.read('shared/src/room.ts')).toBe(SECOND['shared/src/room.ts']);
  });
});

describe('a refusal says why, and changes nothing', () => {
  function expectRefusal(copy, args, reason) {
    const before = copy.status();
    expect(copy.upgrade(args, 2)).toContain(reason);
    expect(copy.status()).toBe(before);
  }

  it('for bad arguments', () => {
    const copy = unzipped();
    expectRefusal(copy, [], 'Usage');
    expectRefusal(copy, [kit.path, '--force'], 'Usage');
    expectRefusal(copy, ['my', 'own', 'kit'], 'quotes');
    expectRefusal(copy, ['no such folder'], 'not a git repository');
    expectRefusal(copy, ['.'], 'this project itself');
    expectRefusal(copy, [kit.path, 'v9'], "no branch, tag or commit 'v9'");
    expectRefusal(copy, [new Project().commit({ 'a.txt': 'a' }).path], 'not a version of the kit');
  });

  it('for a source without the history', () => {
    const shallow = new Project();
    shallow.git('clone', '--depth=1', pathToFileURL(kit.path).href, '.');
    expectRefusal(unzipped(), [shallow.path], 'whole history');
  });

  it.each([
    ['an edit', { 'shared/src/a.ts': 'mine' }, 'shared/src/a.ts'],
    ['a new file', { 'notes.txt': 'mine' }, 'notes.txt'],
    [
      'an ignored file in the way',
      { '.git/info/exclude': 'connection.ts', 'shared/src/connection.ts': 'mine' },
      'Move them',
    ],
  ])('for %s', (_, files, reason) => {
    const copy = unzipped().write(files);
    expectRefusal(copy, toSecond, reason);
    copy.expectFiles(files);
  });

  it('for a broken package.json', () => {
    expectRefusal(
      cloned().commit({ 'shared/package.json': '{' }),
      toSecond,
      'shared/package.json is not valid JSON',
    );
  });

  it('for a copy with no commit', () => {
    expect(new Project().write(FIRST).upgrade(toSecond, 2)).toContain('git init');
  });
});
