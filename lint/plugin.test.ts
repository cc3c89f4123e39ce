// Runs the real oxlint, with the project's own configuration, on a small project in a temporary folder.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ACCEPTED, REJECTED } from './test-cases.ts';

const ROOT = join(import.meta.dirname, '..');

const IMPORT_TAG = "import '@lockstep-arena/shared/games/tag/rules.ts'";
const [GAME, PRIVATE, MODULE, OUTSIDE] = ['game', 'private', 'module', 'outside'].map(
  (kind) => `no-${kind}-import`,
);
/** A file, what it imports, and the rule and the mend that it must be told of, if any. */
const IMPORTS: [file: string, code: string, rule?: string, mend?: string][] = [
  ['server/src/rooms.ts', IMPORT_TAG, GAME, 'registry'],
  ['shared/src/lockstep/room.test.ts', "import type { Tag } from '../games/tag/rules.ts'", GAME, 'registry'],
  ['client/src/shell/menu.ts', "import('../games/tag/view.ts')", GAME, 'registry'],
  ['client/src/shell/hud.ts', "type Tag = import('../games/tag/view.ts').Tag", GAME, 'registry'],
  ['shared/src/games/sumo/rules.ts', "export * from '../tag/rules.ts'", GAME, 'games/common'],
  ['shared/src/games/common/tag.ts', IMPORT_TAG, GAME, 'games/common'],
  ['shared/src/modules/maze/tag.test.ts', IMPORT_TAG, GAME, 'test game'],
  ['shared/src/relay/a.ts', "import '../games/common/dice.ts'", GAME, 'belongs to the games'],
  ['shared/src/games/index.ts', "import './tag/rules.ts'"],
  ['server/src/main.ts', "import '@lockstep-arena/shared/games/index.ts'"],
  ['server/src/hooks.ts', `${IMPORT_TAG}; import '@lockstep-arena/shared/maze'`],
  ['client/src/games/tag/view.ts', IMPORT_TAG],
  ['e2e/tests/tag/play.spec.ts', IMPORT_TAG],
  ['e2e/tests/tag.spec.ts', IMPORT_TAG],

  ['shared/src/games/tag/a.ts', "import '../common/dice.ts'; import '../helpers.ts'"],
  [
    'client/src/games/tag/a.ts',
    "import '../common/hud.ts'; import '@lockstep-arena/shared/games/common/dice.ts'",
  ],
  ['shared/src/games/tag/b.ts', "import '@lockstep-arena/shared'; import '@lockstep-arena/shared/maze'"],
  ['client/src/games/tag/b.ts', "import '@lockstep-arena/client'; import './a.glb?url'"],
  ['shared/src/games/tag/test-scene.ts', "import '@lockstep-arena/shared/testing'"],
  ['shared/src/modules/maze/a.ts', "import '@lockstep-arena/shared'; import './walls/b.ts'"],
  [
    'shared/src/games/tag/c.ts',
    "// oxlint-disable-next-line lockstep/no-outside-import -- Integers only.\nimport 'heap'",
  ],
  ['shared/src/games/tag/d.ts', "import '@lockstep-arena/shared/testing'", OUTSIDE, 'test-'],
  ['shared/src/games/tag/e.ts', "import '@vue/shared'", OUTSIDE, 'oxlint-disable-next-line'],
  ['shared/src/games/tag/f.ts', "import '../../../../lib/dice.ts'", OUTSIDE, 'games/common'],

  ['shared/src/games/tag/k.ts', "import '../../index.ts'", PRIVATE, "from '@lockstep-arena/shared',"],
  ['shared/src/games/tag/a.test.ts', "import '../../rules/frame.ts'", PRIVATE, "'@lockstep-arena/shared'"],
  ['shared/src/games/tag/g.ts', "import '../../math/random.ts'", PRIVATE, "from '@lockstep-arena/shared',"],
  ['shared/src/games/tag/h.ts', "import '../../modules/maze/a.ts'", PRIVATE, "'@lockstep-arena/shared/maze'"],
  ['shared/src/games/tag/i.ts', "import '../../modules/new/index.ts'", PRIVATE, 'shared/package.json'],
  ['shared/src/games/tag/j.ts', "import '../index.ts'", PRIVATE, 'lists every game'],
  ['shared/src/games/common/a.ts', "import '../../state/store.ts'", PRIVATE, "'@lockstep-arena/shared'"],
  ['shared/src/games/tag/b.test.ts', "import '../../testing/sync-test.ts'", PRIVATE, "shared/testing'"],
  ['client/src/games/tag/c.ts', "import type { A } from '../../view/host.ts'", PRIVATE, "client'"],
  ['client/src/games/tag/d.ts', "import('@lockstep-arena/client/shell/dom.ts')", PRIVATE, "client',"],
  [
    'client/src/games/tag/e.ts',
    "import '@lockstep-arena/shared/games/tag/../../relay/room.ts'",
    PRIVATE,
    "shared',",
  ],
  ['shared/src/modules/maze/b.ts', "import '../../space/grid.ts'", PRIVATE, "'@lockstep-arena/shared'"],
  ['client/src/modules/maze/a.ts', "import '@lockstep-arena/shared/modules/maze/a.ts'", PRIVATE, "maze',"],

  ['shared/src/index.ts', "export * from './modules/maze/index.ts'", MODULE, 'into the core'],
  [
    'client/src/view/a.ts',
    "import type { Maze } from '@lockstep-arena/shared/maze'",
    MODULE,
    'into the core',
  ],
];

const DATA_FILES = {
  whole: { costs: [1, 2], speed: '1.5', version: '0.1' },
  fraction: { recipes: [{ ticks: 3 }, { ticks: 2.5 }] },
  map: { format: 'lockstep-arena-map', height: 1.5 },
};

const KIT_FILES = [
  'math/a.ts',
  'state/a.ts',
  'rules/a.ts',
  'space/a.ts',
  'modules/maze/c.ts',
  'testing/test-game.ts',
];
const rejected = Object.entries(REJECTED).flatMap(([rule, cases]) =>
  cases.map(([code, cure], index) => ({ rule, code, cure, file: `games/tag/${rule}-${index}` })),
);

let project: string;
let diagnostics: { filename: string; code?: string; message: string }[];

function write(file: string, code: string): void {
  mkdirSync(dirname(join(project, file)), { recursive: true });
  writeFileSync(join(project, file), `import { f } from './f.ts';\n${code};\n`);
}

/** The plugin's findings in a file, and any failure to parse it. */
function findings(file: string): string[] {
  return diagnostics
    .filter(
      ({ filename, code }) =>
        filename.replaceAll('\\', '/') === file && !/^(eslint|oxc|typescript)/.test(code ?? ''),
    )
    .map(({ code, message }) => `${code} ${message}`);
}

beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), 'lint with spaces '));
  for (const name of ['lint', '.oxlintrc.json', 'package.json']) {
    cpSync(join(ROOT, name), join(project, name), { recursive: true });
  }
  for (const side of ['shared', 'client', 'server']) {
    const { exports } = JSON.parse(readFileSync(join(ROOT, side, 'package.json'), 'utf8'));
    if (side === 'shared') exports['./maze'] = './src/modules/maze/index.ts';
    mkdirSync(join(project, side));
    writeFileSync(
      join(project, side, 'package.json'),
      JSON.stringify({ name: `@lockstep-arena/${side}`, exports }),
    );
  }
  for (const { file, code } of rejected) {
    for (const path of [`shared/src/${file}.ts`, `shared/src/${file}.test.ts`, `client/src/${file}.ts`]) {
      write(path, code);
    }
  }
  ACCEPTED.forEach((code, index) => write(`shared/src/games/tag/accepted-${index}.ts`, code));
  for (const [file, code] of IMPORTS) write(file, code);
  for (const file of KIT_FILES) write(`shared/src/${file}`, 'f(Math.random())');
  for (const [name, data] of Object.entries(DATA_FILES)) {
    write(`shared/src/games/tag/data-${name}.ts`, `import data from './${name}.json' with { type: 'json' }`);
    writeFileSync(join(project, `shared/src/games/tag/${name}.json`), JSON.stringify(data));
  }
  const oxlint = join(ROOT, 'node_modules/oxlint/bin/oxlint');
  const { stdout } = spawnSync(process.execPath, [oxlint, '--format=json'], {
    cwd: project,
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  });
  ({ diagnostics } = JSON.parse(stdout));
});

afterAll(() => rmSync(project, { recursive: true }));

describe("a game's rules", () => {
  it.each(rejected)('cannot hold $code, which its view and its tests can', ({ rule, cure, file }) => {
    expect(findings(`shared/src/${file}.ts`).find((text) => text.includes(`(${rule})`))).toContain(cure);
    const elsewhere = [`client/src/${file}.ts`, `shared/src/${file}.test.ts`].flatMap(findings);
    expect(elsewhere.filter((text) => !text.includes(PRIVATE))).toEqual([]);
  });

  it.each(ACCEPTED.map((code, index) => ({ code, index })))('can hold $code', ({ index }) => {
    expect(findings(`shared/src/games/tag/accepted-${index}.ts`)).toEqual([]);
  });
});

describe('a data file', () => {
  it('cannot bring a fraction into the rules', () => {
    expect(findings('shared/src/games/tag/data-fraction.ts')).toEqual([
      expect.stringContaining("'./fraction.json' has the fraction 2.5 at recipes[1].ticks"),
    ]);
  });

  it.each(['whole', 'map'])('is allowed: %s', (name) => {
    expect(findings(`shared/src/games/tag/data-${name}.ts`)).toEqual([]);
  });
});

describe('the kit', () => {
  it.each(KIT_FILES)('is held to the same rules in %s', (file) => {
    expect(findings(`shared/src/${file}`).join()).toContain('tick.random');
  });
});

describe('an import', () => {
  it.each(IMPORTS.filter(([, , rule]) => !rule))('is allowed in %s: %s', (file) => {
    expect(findings(file)).toEqual([]);
  });

  it.each(IMPORTS.filter(([, , rule]) => rule))('is refused in %s: %s', (file, _, rule, mend) => {
    expect(findings(file)).toEqual([expect.stringContaining(`(${rule})`)]);
    expect(findings(file)[0]).toContain(mend);
  });
});
