// Runs the real oxlint, with the project's own configuration, on a small project in a temporary folder.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const ROOT = join(import.meta.dirname, '..');

const KIT =
  "import { type Fixed, type RowOf, choosable, clamp, cos, div, fixed, fx, int, length, mul, ONE, quotient, setting, sin, table } from '@lockstep-arena/shared';";
const UNITS = `${KIT} const place = { x: fixed }; const game = { state: { wind: fixed, units: table(8, { ...place, vx: fixed, hp: int() }), tiles: table(8, { x: int() }) }, settings: { drag: choosable(setting.fixed(1, 0, 2)), rest: setting.seconds(1, 0, 2) } };`;

/** Code, and a part of the message that it must get. */
const REJECTED: Record<string, [code: string, cure: string][]> = {
  'no-float': [
    ['f(1.5)', "fx('1.5')"],
    ['f(f() * 0.9)', "mul(value, fx('0.9'))"],
    ['f(.5)', "fx('0.5')"],
    ['f(2.0)', "fx('2')"],
    ['f(1e-7)', "fx('0.0000001')"],
    ["parseFloat('1.5')", 'fx('],
    ["Number.parseFloat('1.5')", 'fx('],
    ['f(Number.EPSILON)', '==='],
    ['() => new Float32Array(4)', 'Int32Array'],
    ["import { toFloat as show } from '../../index.ts'", 'for views'],
    ["import * as kit from '../../index.ts'; kit.toFloat(1)", 'for views'],
  ],
  'no-inexact-operator': [
    ['(a) => a / 2', 'div()'],
    ['(a) => { a /= 2 }', 'quotient()'],
    ['(a) => a ** 2', 'mul(x, x)'],
    ['(a) => { a.b **= 2 }', 'mul(x, x)'],
  ],
  'no-inexact-math': [
    ['Math.random()', 'tick.random'],
    ['Math?.sin(1)', "kit's sin()"],
    ["Math['atan2'](1, 2)", 'angleOf()'],
    ['Math[`hypot`](1, 2)', 'length()'],
    ['f(Math.PI)', 'HALF_TURN'],
    ['[1].map(Math.exp)', 'table of integers'],
    ['const { abs, cos: wave } = Math', "kit's cos()"],
    ['const { abs, ...rest } = Math', 'cannot tell'],
    ['const M = Math', 'cannot tell'],
    ['(abs) => Math[abs](1)', 'cannot tell'],
    ['(Math as Other).sin(1)', 'cannot tell'],
    ['({ sin } = Math) => sin(1)', 'cannot tell'],
    ['f({ Math })', 'cannot tell'],
  ],
  'no-host-global': [
    ['Date.now()', 'tick.number'],
    ['const { now } = performance', 'tick.number'],
    ['setTimeout(f, 1)', 'countdown'],
    ['requestAnimationFrame(f)', 'countdown'],
    ['Promise.resolve().then(f)', 'countdown'],
    ['crypto.getRandomValues(f())', 'tick.random'],
    ['new Intl.Collator()', 'in the view'],
    ['() => new WeakMap()', 'field on the row'],
    ['globalThis.Math.random()', 'Name the global'],
    ["window['Date'].now()", 'Name the global'],
    ['f(process.env.SPEED)', 'settings'],
    ['f(import.meta.env.DEV)', 'settings'],
    ["require('fs')", 'settings'],
    ["new Function('return 1')", 'settings'],
  ],
  'no-async': [
    ['async function g() {}', 'countdown'],
    ['f({ async step() {} })', 'countdown'],
    ['f(async () => 1)', 'countdown'],
    ['await f()', 'countdown'],
    ['for await (const a of f()) f(a)', 'countdown'],
    ["import('./other.ts')", 'static import'],
  ],
  'no-locale': [
    ['(a, b) => a.localeCompare(b)', '< and >'],
    ["(a) => a['toLocaleString']()", 'in the view'],
    ['const { toLocaleLowerCase } = String.prototype', 'in the view'],
  ],
  'no-unstable-order': [
    ['for (const key in f()) f(key)', 'for…of'],
    ['(a) => a.sort()', 'a.id - b.id'],
    ['(a) => a?.toSorted(undefined)', 'a.id - b.id'],
    ['(a) => Array.prototype.sort.call(a)', 'a.id - b.id'],
    ['(a, tick) => a.sort(() => tick.random.between(-1, 1))', 'To shuffle'],
    ['(a, tick) => { const mix = () => tick.random.bits(); a.sort(mix) }', 'To shuffle'],
    ...[
      'f().sort((a, b) => a.score > b.score ? -1 : 1)',
      'f().toSorted((a, b) => (f(a) <= f(b) ? -1 : 1))',
      'f().sort((a, b) => a.score - b.score || 1)',
      'f().sort((a, b) => b.score - a.score || (a.name < b.name ? -1 : 1))',
      'f().sort((a) => a.isBoss ? -1 : 1)',
      'f().sort(() => -1)',
      'f().sort(({ score: x }, { score: y }) => x < y ? 1 : -1)',
      'f().sort(function (a, b) { const gap = a.x - b.x; if (gap > 0) return 1; else return -1 })',
      'f().sort(byScore); function byScore(a, b) { return a.score > b.score ? -1 : 1 }',
      'const ORDER = { up: (a, b) => a > b ? 1 : -1 }; f().sort(ORDER.up)',
      'const order = (x, y) => x < y ? -1 : 1; f().sort((a, b) => order(a.x, b.x))',
      'const by = (key) => (a, b) => a[key] < b[key] ? -1 : 1; f().sort(by("x"))',
      '(way) => f().sort((a, b) => way * (a.x < b.x ? -1 : 1))',
    ].map((code): [string, string] => [
      code,
      'not return 0 for a tie, so engines sort differently. Subtract',
    ]),
    ...[
      'f().sort((a, b) => a.score > b.score)',
      'f().sort((a, b) => Number(a.score > b.score))',
      'f().sort((a, b) => a.score < b.score ? -1 : 0)',
      'f().sort((a, b) => a.x - b.z)',
      'f().sort((a, b) => a.x + b.x)',
      'f().sort((a, b) => Math.abs(a.x - b.x))',
      'f().sort((a, b) => a === b ? 0 : a.x < b.x ? -1 : 1)',
      'f().sort((a, b) => { if (a.isBoss) return -1; if (b.isBoss) return 1; return a.id - b.id })',
    ].map((code): [string, string] => [code, 'swapped, so engines sort differently. Subtract']),
  ],
  'no-fixed-slip': [
    [`${KIT} f(fx('0.5') * fx('0.25'))`, "mul(fx('0.5'), fx('0.25'))"],
    [`${KIT} export const QUARTER = fx('0.5') * fx('0.5')`, 'mul('],
    [`${KIT} const SPEED = fx(3); const FAST = 2 * SPEED; (a) => cos(a) * FAST`, 'mul(cos(a), FAST)'],
    [`${KIT} (a, b) => (mul(a, b) + ONE) * -sin(a)`, 'mul('],
    [`${KIT} (a: Fixed, b: Fixed) => (a * b) >> 16`, 'mul(a, b)'],
    [`${KIT} (a: Fixed): Fixed => a * a`, 'mul(a, a)'],
    [`${KIT} (a: Fixed, reach: Fixed) => a * a < reach`, 'mul(a, a)'],
    [`${KIT} () => { let a = ONE; a *= fx('0.9') }`, "a = mul(a, fx('0.9'))"],
    [`${KIT} const TUNING = { drag: fx(2) }; function g(): Fixed {} f(g() * TUNING.drag)`, 'mul('],
    [
      "import * as kit from '../../index.ts'; import { fx as n } from '../../index.ts'; f(kit.ONE * n(2))",
      'mul(',
    ],
    [`${UNITS} (state, tick) => { for (const unit of state.units) unit.vx *= tick.settings.drag }`, 'mul('],
    [`${UNITS} type Unit = RowOf<Game, 'units'>; (unit: Unit, state) => unit.x * state.wind`, 'mul('],
    [`${UNITS} ({ units }) => { const { x, vx } = units.get(1); f(x * vx) }`, 'mul(x, vx)'],
    [`${KIT} setting.list({ x: fixed, n: int() }, [{ x: 3, n: 1 }], 0, 9)`, 'fx(3)'],
    [
      `${KIT} const at = { x: fixed }; const PADS = [{ x: -3 }]; setting.list({ ...at }, PADS, 0, 9)`,
      'fx(-3)',
    ],
    [`${UNITS} (state) => state.units.add({ x: 3, hp: 1 })`, 'fx(3)'],
    [`${UNITS} (state) => state.units.forEach((unit) => { unit.x += 1 })`, 'fx(1)'],
    [`${KIT} const REACH = 3; (a: Fixed, b) => length(a, b) < REACH`, 'fx(3)'],
    [`${KIT} (a: Fixed) => clamp(a, 0, 10)`, 'fx(10)'],
    [`${KIT} (a: Fixed) => mul(a, 2)`, 'a * 2'],
    [`${KIT} (a: Fixed) => div(a, 2)`, 'quotient(a, 2)'],
    [`${KIT} setting.speed(fx(3), 0, 9)`, 'plain 3'],
    [`${KIT} sin(90)`, 'degrees(90)'],
    ['(tick) => tick.random.chance(25)', "fx('0.25')"],
  ],
  'no-module-state': [
    'let count = 0',
    'export var count = 0',
    'const next = (() => { let count = 0; return () => count++ })()',
    'const seen = [1]; () => seen.push(1)',
    'const seen = new Map([[1, 2]]); () => seen?.set(1, 2)',
    'export const seen = new Set()',
    'const grid = new Int32Array(64); () => f(grid)',
    'const last = { x: 0 }; () => { last.x = 1 }',
    'const last = { at: [0] }; () => (last as Other).at[0]!++',
    'const last = { x: 0 }; () => delete last.x',
    'const last = { x: 0 }; () => Object.assign(last, f())',
    'const last = { x: 0 }; () => setLength(last, 1)',
    'const last = { x: 0 }; () => { [last.x] = f() }',
    'const last = { x: 0 }; () => { ({ x: last.x } = f()) }',
    'const last = { at: {} }; () => { const { at } = last; const alias = at; alias.x = 1 }',
    'const last = { x: 0 }; (out = last) => { out.x = 1 }',
    'const pads = [{}]; () => { for (const pad of pads) pad.isUsed = true }',
    'const pads = [{}]; () => pads.forEach((pad) => { pad.isUsed = true })',
    'const pads = [{}]; () => { const pad = pads.find(f) ?? f(); pad.isUsed = true }',
    "import { SPAWNS } from './map.ts'; () => SPAWNS.reverse()",
    'function step() { step.count = 1 }',
    'class Ids { static next = 0 }',
    'class Ids { static readonly all = [1]; add() { Ids.all.push(1) } }',
    'class Ids { static readonly all = [1]; static add() { this.all.push(1) } }',
    'f({ count: 0, step() { this.count++ } })',
  ]
    .map((code): [string, string] => [code, "game's state"])
    .concat([['const WORD = /\\w+/g', 'into the function']]),
  'no-outside-import': [
    "import { Vector3 } from 'three'",
    "import 'node:fs'",
    "import fs from 'fs'",
    "export * from '../../../../client/src/shell/hud.ts'",
    "export { Pacer } from '../../lockstep/pacer.ts'",
    "import { Pacer } from '@lockstep-arena/shared/lockstep/pacer.ts'",
    "import { helper } from './rules.test.ts'",
  ].map((code) => [code, 'tick.emit()']),
};

const ACCEPTED = [
  'f(1e3, 0xe5, 1_000, 10n, -7, "1.5 / 2")',
  'const { abs, min } = Math; Math.max(Math.imul(1, 2), Math["floor"](1))',
  '(Math, Date) => Math.sin(Date.now())',
  '(when: Date, later: Promise<void>): Readonly<Record<string, typeof Math.PI>> => f(when, later) as const',
  '(rows) => rows.toSorted((a, b) => a.id - b.id)',
  ...[
    '(a, b) => b.score - a.score || a.id - b.id',
    '(a, b) => a.name < b.name ? -1 : a.name > b.name ? 1 : 0',
    '(a, b) => a.x === b.x ? a.id - b.id : a.x > b.x ? 1 : -1',
    '(a, b) => Number(a.x > b.x) - Number(a.x < b.x)',
    '(a, b) => a.x + a.z - b.x - b.z',
    '(a, b) => f(a.x - goal.x, goal) - f(b.x - goal.x, goal)',
    '(a, b) => f(a, goal) - f(goal, b)',
    '(a, b) => f(a, b)',
    '([x], b) => x - b?.[0]',
    '(a, b) => goal.isUp ? a.x - b.x : b.x - a.x',
    '(a, b) => goal.ranks[a.id]! - goal.ranks[b.id]',
    '(a, b) => (a.x ?? 0) - (b.x ?? 0) || (a.z >> 4) - (b.z >> 4)',
    '(a, b) => a.x < b.x ? goal.before : a.x > b.x ? goal.after : goal.same',
    '([, x], [, y]) => Math.sign(x - y)',
    "(a, b) => a.kind === b.kind ? 0 : a.kind === 'boss' ? -1 : 1",
    '(a, b) => { if (a.isDead !== b.isDead) return a.isDead ? 1 : -1; return a.id - b.id }',
    '(a, b) => { if (a.isDead && !b.isDead) return 1; if (!a.isDead && b.isDead) return -1; return 0 }',
    '(a, b) => { const [x, y] = [f(a), f(b)]; if (x !== y) return x < y ? -1 : 1; return 0 /* not random */ }',
    '(a, b) => { for (const key of goal) if (a[key] !== b[key]) return a[key] < b[key] ? -1 : 1; return 0 }',
  ].map((comparator) => `(goal) => f().sort(${comparator})`),
  'const order = (x, y) => x < y ? -1 : x > y ? 1 : 0; f().sort((a, b) => order(b.x, a.x) || order(a.id, b.id))',
  `${KIT} (count, a: Fixed) => f(count * ONE, 2 * a * 3, (a >> 16) * ONE, mul(100, a) * ONE, a > 0, ONE - 1)`,
  `${KIT} (a: Fixed, b: Fixed) => { const squared = a * a + b * b; f(squared < b * b, quotient(a * b, ONE)) }`,
  `${KIT} (a: Fixed, b: Fixed): number => a * a + b * b`,
  `${KIT} (a: Fixed) => { const NUDGE: Fixed = 2; f(a + NUDGE, a + 0x10, div(f(), 30)) }`,
  `${KIT} setting.list({ x: fixed, z: fixed, n: int() }, [{ x: fx(3), z: 0, n: 3 }], 0, 9)`,
  `${KIT} (fx, length) => fx(1) * fx(2) + length(1) * ONE`,
  `${UNITS} (state, cell) => { for (const tile of state.tiles) f(tile.x * ONE, cell.x * ONE, tile.x + 1) }`,
  `${UNITS} (state, { settings }) => { for (const unit of state.units) f(unit.vx * unit.hp * settings.rest) }`,
  `${KIT} (damage, input) => f(mul(damage, fx('1.5')) + 2, fx(mul(damage, ONE)), length(input.x, input.z) > 2)`,
  'const SQUARES = []; for (let n = 0; n < 9; n++) SQUARES.push(n * n)',
  'const NONE: readonly number[] = []',
  'const PADS = [{ x: 1 }]; () => { const copy = [...PADS]; copy.push({ ...PADS[0] }); let { x } = PADS[0]; x++ }',
  'class Grid { static readonly SIZE = 4; cells = []; add() { this.cells.push(1) } }',
  'f({ prepare() { const open = []; return { open, reset() { this.open.length = 0 } } } })',
  'f({ step(state) { state.count++; for (const row of state.rows) row.x = 1; state.rows.add() } })',
  "import * as shots from './shots.ts'; () => shots.add()",
  "import { fx } from '../../index.ts'; import { mul } from '@lockstep-arena/shared'",
];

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
  [
    'client/src/games/tag/b.ts',
    "import '@lockstep-arena/client'; import '../../index.ts'; import './a.glb?url'",
  ],
  ['shared/src/games/tag/a.test.ts', "import '../../testing/index.ts'; import '../../rules/frame.ts'"],
  ['shared/src/games/tag/test-scene.ts', "import '@lockstep-arena/shared/testing'"],
  ['shared/src/modules/maze/a.ts', "import '@lockstep-arena/shared'; import './walls/b.ts'"],
  [
    'shared/src/games/tag/c.ts',
    "// oxlint-disable-next-line lockstep/no-outside-import -- Integers only.\nimport 'heap'",
  ],
  ['shared/src/games/tag/d.ts', "import '@lockstep-arena/shared/testing'", OUTSIDE, 'test-'],
  ['shared/src/games/tag/e.ts', "import '@vue/shared'", OUTSIDE, 'oxlint-disable-next-line'],
  ['shared/src/games/tag/f.ts', "import '../../../../lib/dice.ts'", OUTSIDE, 'games/common'],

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
