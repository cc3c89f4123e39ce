// Runs the real script, with the real git, on a kit of a few small files.
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const SCRIPTS = join(import.meta.dirname, '..', '..', 'scripts');
const readScript = (name) => fs.readFileSync(join(SCRIPTS, name), 'utf8').replaceAll('\r\n', '\n');
const SCRIPT = readScript('upgrade.js');
const SCRIPT_FOLDER = Object.fromEntries(
  fs
    .readdirSync(join(SCRIPTS, 'upgrade'))
    .map((name) => [`scripts/upgrade/${name}`, readScript(`upgrade/${name}`)]),
);
const temporary = fs.mkdtempSync(join(tmpdir(), 'upgrade '));
/** With none of this machine's git settings, not even a name. */
const env = {
  PATH: `${temporary}${delimiter}${process.env.PATH}`,
  HOME: temporary,
  GIT_CONFIG_NOSYSTEM: '1',
};
// A stand-in for npm, which is slow to start. e2e/slow/upgrade.test.ts freezes real games.
fs.writeFileSync(join(temporary, 'npm'), '#!/bin/sh\necho npm "$@"', { mode: 0o755 });
fs.writeFileSync(join(temporary, 'npm.cmd'), '@echo npm %*');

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
const REGISTRY = 'shared/src/games/index.ts';
const ARENA = [
  'shared/src/games/arena/index.ts',
  'client/src/games/arena/index.ts',
  'e2e/tests/arena/match.spec.ts',
  'e2e/bench/arena/sim.bench.ts',
  'docs/arena.md',
];
const SUMO = ['shared/src/games/sumo/index.ts', 'e2e/tests/sumo/ring.spec.ts', 'docs/images/sumo.jpg'];
const OTHERS = [REGISTRY, 'README.md', 'docs/tutorial.md'];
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
  'shared/package.json': json({ name: '@kit/shared', exports: { '.': './src/index.ts' } }),
  'shared/src/room.ts': lines('room', { 0: "import '@kit/shared';" }),
  'shared/src/link.ts': lines('link'),
  'shared/src/gone.ts': lines('gone'),
  'e2e/bench/relay/load.ts': 'old\n',
  'docs/images/graph.png': '\0old\r\n',
  'run.sh': 'run\n',
  'scripts/install.js': '',
  '.gitignore': '.env\n',
  ...filled(
    ['a', 'b', 'c', 'd'].map((name) => `shared/src/${name}.ts`),
    'stays',
  ),
  ...filled([...ARENA, ...SUMO, ...OTHERS], 'old'),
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
  'kit-version.json': json({ format: 1, version: '0.2.0', commit: '$Format:%H$' }),
  '.gitattributes': 'kit-version.json export-subst\n',
  'scripts/upgrade.js': SCRIPT,
  ...SCRIPT_FOLDER,
  'shared/src/index.ts': "export { type Fixed, fx } from './fixed.ts';\n",
  'shared/src/fixed.ts': 'export function fx() {}\nexport const BITS = 16;\n',
  'server/src/hooks.ts': 'no hooks\n',
  'shared/src/room.ts': lines('room', ROOM),
  'shared/src/link.ts': null,
  'shared/src/connection.ts': lines('link', { 1: 'renamed' }),
  'shared/src/gone.ts': null,
  'shared/src/né w.ts': "import '@kit/shared';\n",
  'e2e/bench/relay/load.ts': 'new\n',
  'e2e/mixed.txt': 'one\r\ntwo\n',
  'docs/images/graph.png': '\0new\r\n',
  ...filled(
    [
      ...ARENA,
      ...SUMO,
      ...OTHERS,
      ...NEW_GAME,
      'shared/src/games/arena/added.ts',
      'shared/src/games/sumo/frozen/old.js',
    ],
    'new',
  ),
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
    'shared/src/b.ts': 'early\n',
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
    'shared/src/games/arena/index.ts': 'mine\n',
    'shared/src/games/sumo/frozen/mine.js': 'no edit to sumo\n',
    'e2e/tests/sumo/ring.spec.ts': null,
    'docs/tutorial.md': null,
  };

  it.each([
    ['shared history', () => cloned().commit(EDITS)],
    ['a history of its own', () => unzipped().commit(EDITS)],
    ['edits in its first commit', () => unzipped(EDITS)],
  ])('merges the kit and an unedited game, and leaves the rest, in a copy with %s', (_, makeCopy) => {
    const copy = makeCopy().write({ '.env': 'PORT=1\n' });
    const refs = copy.git('show-ref', '--head');
    const printed = copy.upgrade(toSecond);
    expect(printed).toContain('a new game, golf');
    expect(printed).toContain(`freeze -- --from ${refs.slice(0, 12)}`);
    copy.expectFiles({
      ...SECOND,
      ...filled([...ARENA, REGISTRY], 'old'),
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
    expect(copy.git('status', '--porcelain')).toBe('');
    copy.upgrade(['origin']);
    copy.expectFiles({ ...THIRD, 'server/src/hooks.ts': 'my hooks\n' });
    expect(copy.commit().upgrade(toSecond, 2)).toContain('is older');
  });

  it('brings back nothing of a deleted game, and leaves a README that was edited', () => {
    const edits = { ...Object.fromEntries(SUMO.map((path) => [path, null])), 'README.md': 'mine\n' };
    const copy = cloned().commit(edits);
    copy.upgrade(toSecond);
    copy.expectFiles({ ...edits, 'shared/src/games/sumo/frozen/old.js': null });
  });

  it('knows a zip by its kit-version.json, however much was edited', () => {
    const copy = new Project();
    kit.git('archive', '--output', join(temporary, 'kit.tar'), 'second');
    execFileSync('tar', ['xf', '../kit.tar'], { cwd: copy.path });
    copy.commit({
      'shared/src/room.ts': THIRD['shared/src/room.ts'],
      'server/src/hooks.ts': THIRD['server/src/hooks.ts'],
    });
    expect(copy.upgrade([pathToFileURL(kit.path).href])).toContain(
      `from 0.2.0 (${kit.git('rev-parse', 'second').slice(0, 7)})`,
    );
  });

  it('says how to freeze later if it cannot now', () => {
    const copy = cloned().commit({ 'scripts/install.js': 'process.exit(1);' });
    const command = `freeze -- --from ${copy.git('rev-parse', 'HEAD').slice(0, 12)}`;
    expect(copy.upgrade(toSecond, 1)).toMatch(new RegExp(`NOT FROZEN[^]*${command}`));
  });

  it('names the lines that need a step, and again when it is up to date', () => {
    const copy = cloned().commit({
      'client/src/games/index.ts': "import { tagClient } from './tag/index.ts';\nlet all: ClientGame[];\n",
      'client/src/games/tag/index.ts':
        "defineClient(tag, {\n  title: 'Tag',\n  controls: { aim },\n});\nshow({\n  title: 'Go',\n});\n",
      'client/src/games/hop/index.ts':
        "defineClient(hop, {\n  players: 'frogs',\n  controls: { aim },\n});\n",
      'shared/src/games/tag/index.ts':
        "import { fx } from '@kit/shared';\nimport type {\n  Fixed,\n} from '../../index.ts';\nwalk({ spreadsStacks: true });\n",
      'shared/src/games/tag/a.test.ts':
        "import { BITS, fx as f, Fixed } from '@kit/shared/fixed.ts';\nimport { tag } from './index.ts';\n",
      'shared/src/games/hop/index.ts': 'grid.separate();\n',
      '.env': 'PORT=1\nRESULT_EVENTS=roundEnded\n',
      'e2e/tag.spec.ts':
        "import { BITS } from '../shared/src/fixed.ts';\nimport { BITS as b } from '../shared/src/gone.ts';\n",
    });
    const named = (printed) => printed.match(/\S+:\d+: .*/g);
    const lines = named(copy.upgrade(toSecond));
    expect(lines).toEqual([
      expect.stringMatching(/^.env:2: .*Write result/),
      expect.stringMatching(/^client\/src\/games\/index.ts:1: .*download/),
      'client/src/games/index.ts:2: Write GameEntry for ClientGame.',
      expect.stringMatching(/tag\/index.ts:1: .*players: 'TABLE'/),
      expect.stringMatching(/tag\/index.ts:2: Move this/),
      "e2e/tag.spec.ts:2: Import BITS from '../shared/src/fixed.ts'.",
      expect.stringMatching(/hop\/index.ts:1: .*record-golden/),
      "shared/src/games/tag/a.test.ts:1: Import BITS from '../../fixed.ts', under // oxlint-disable-next-line lockstep/no-private-import.",
      "shared/src/games/tag/a.test.ts:1: Import fx from '@kit/shared'.",
      'shared/src/games/tag/a.test.ts:1: The kit no longer has Fixed.',
      "shared/src/games/tag/index.ts:2: Import Fixed from '@kit/shared'.",
      expect.stringMatching(/tag\/index.ts:5: Remove spreadsStacks/),
    ]);
    expect(named(copy.commit().upgrade(toSecond))).toEqual(lines);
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

  it('follows a copy that renamed its packages', () => {
    const renamed = (text) => text?.replaceAll('@kit/', '@mine/') ?? null;
    const files = Object.entries({ ...FIRST, ...EDITS }).map(([path, text]) => [path, renamed(text)]);
    const copy = unzipped().commit(Object.fromEntries(files));
    copy.upgrade(toSecond);
    copy.expectFiles({
      'shared/src/room.ts': renamed(lines('room', { ...ROOM, 10: 'mine' })),
      'shared/src/né w.ts': "import '@mine/shared';\n",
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

  it('for files that were committed with CRLF', () => {
    const manifest = FIRST['shared/package.json'].replaceAll('\n', '\r\n');
    expectRefusal(unzipped({ 'shared/package.json': manifest }), toSecond, '--renormalize');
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
