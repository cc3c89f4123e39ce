import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fingerprintOf } from '../../shared/src/rules/fingerprints.ts';
import { projectFingerprints, RULES_ENTRY_POINTS, rulesFiles } from './fingerprint.ts';
import { PROJECT_ROOT } from './project-root.ts';

const PROJECT = {
  ...Object.fromEntries(RULES_ENTRY_POINTS.map((path) => [path, 'export const one = 1;\n'])),
  'shared/src/games/index.ts': "export * from './mine/index.ts';\nexport * from './other/rules.ts';\n",
  'shared/src/games/other/rules.ts': 'export const other = 1;\n',
  'shared/src/games/mine/lazy.ts': 'export const late = 1;\n',
  'shared/src/games/mine/index.ts': `
    import type { Shape } from './shape.ts';
    // import './test-scene.ts';
    export { speed } from '../../../../helpers/speed.ts';
    export { default as map } from './map.json';
    export const lazy = () => import('./lazy.ts');
    export { roll } from 'dice';\n`,
  'shared/src/games/mine/map.json': '[1]\n',
  'shared/src/games/mine/shape.ts': 'export type Shape = 1;\n',
  'shared/src/games/mine/test-scene.ts': 'export const scene = 1;\n',
  'shared/src/games/mine/index.test.ts': "import './test-scene.ts'; // 1\n",
  'helpers/speed.ts': 'export const speed = 1;\n',
  'node_modules/dice/package.json': JSON.stringify({
    exports: { browser: './page.js', default: './node.js' },
    browser: { './native.js': false },
  }),
  'node_modules/dice/page.js': "import './native.js'; export const roll = 1;\n",
  'node_modules/dice/native.js': '',
  'node_modules/dice/node.js': "import 'fs'; export { roll } from 'pips';\n",
  'node_modules/dice/unused.js': 'export const roll = 1;\n',
  'node_modules/pips/index.js': 'exports.roll = 1;\n',
};

/** The fingerprints of the project above, with each path and text passed through `edit`. */
function fingerprintsAfter(edit = (path, text) => [path, text]) {
  const root = mkdtempSync(join(tmpdir(), 'fingerprint-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(PROJECT).map((file) => edit(...file))) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return projectFingerprints(root);
}

const changing = (name) => (path, text) => [path, path.endsWith(name) ? `${text.replace('1', '2')} ` : text];

function changedBy(edit) {
  const [before, after] = [fingerprintsAfter(), fingerprintsAfter(edit)];
  const games = ['mine', 'other', 'constructor'].filter(
    (id) => fingerprintOf(before, id) !== fingerprintOf(after, id),
  );
  return before.protocol === after.protocol ? games : [...games, 'protocol'];
}

// The game 'constructor' has no folder, so it goes by all games together.
test.each([
  ['helpers/speed.ts', ['mine', 'constructor']],
  ['lazy.ts', ['mine', 'constructor']],
  ['map.json', ['mine', 'constructor']],
  ['dice/page.js', ['mine', 'constructor']],
  ['pips/index.js', ['mine', 'constructor']],
  ['other/rules.ts', ['other', 'constructor']],
  ['simulation.ts', ['mine', 'other', 'constructor']],
  ['messages.ts', ['protocol']],
  ['test-scene.ts', []],
  ['index.test.ts', []],
  ['shape.ts', []],
  ['unused.js', []],
])('a change to %s changes the fingerprints of %j', (name, changed) => {
  expect(changedBy(changing(name))).toEqual(changed);
});

test('a registry that does more than list games gives them all one', () => {
  const { games } = fingerprintsAfter((path, text) => [
    path,
    path.endsWith('games/index.ts') ? `${text}tune(2);` : text,
  ]);
  expect(games).toEqual({});
});

test('CRLF line ends, and where a package was installed, change none', () => {
  const moved = (path) => path.replace('node_modules/pips', 'node_modules/dice/node_modules/pips');
  expect(changedBy((path, text) => [moved(path), text.replaceAll('\n', '\r\n')])).toEqual([]);
});

test('nor do comments, types or layout', () => {
  const annotated = (text) => `/*! Mine. */\n${text.replace(' = 1;', ': number =\n  /* One. */ 1; // Why.')}`;
  expect(changedBy((path, text) => [path, path.endsWith('.ts') ? annotated(text) : text])).toEqual([]);
});

test("this project's covers the whole protocol, and no test or pacing", () => {
  const files = rulesFiles(PROJECT_ROOT);
  for (const name of readdirSync(join(PROJECT_ROOT, 'shared/src/protocol')))
    if (!name.endsWith('.test.ts')) expect(files).toContain(`shared/src/protocol/${name}`);
  expect(files.filter((path) => /\.test\.ts$|\/testing\/|pacer\.ts$/.test(path))).toEqual([]);
});
