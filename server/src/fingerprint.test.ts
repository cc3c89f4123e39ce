import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PROJECT_ROOT, RULES_ENTRY_POINTS, rulesFiles, rulesFingerprint } from './fingerprint.ts';

const PROJECT = {
  ...Object.fromEntries(RULES_ENTRY_POINTS.map((path) => [path, 'export {};\n'])),
  'shared/src/games/index.ts':
    "export * from './mine/index.ts';\nexport const lazy = () => import('./lazy.ts');\n",
  'shared/src/games/lazy.ts': 'export const late = 1;\n',
  'shared/src/games/mine/index.ts': `
    import type { Shape } from './shape.ts';
    // import './test-scene.ts';
    export { speed } from '../../../../helpers/speed.ts';
    export { default as map } from './map.json';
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

/** The fingerprint of the project above, with each path and text passed through `edit`. */
function fingerprintAfter(edit = (path, text) => [path, text]) {
  const root = mkdtempSync(join(tmpdir(), 'fingerprint-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(PROJECT).map((file) => edit(...file))) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return rulesFingerprint(root);
}

const changing = (name) => (path, text) => [path, path.endsWith(name) ? `${text.replace('1', '2')} ` : text];

test.each([
  'helpers/speed.ts',
  'lazy.ts',
  'map.json',
  'dice/page.js',
  'pips/index.js',
  'simulation.ts',
  'messages.ts',
])('a change to %s changes the fingerprint', (name) => {
  expect(fingerprintAfter(changing(name))).not.toBe(fingerprintAfter());
});

test.each(['test-scene.ts', 'index.test.ts', 'shape.ts', 'unused.js'])('a change to %s does not', (name) => {
  expect(fingerprintAfter(changing(name))).toBe(fingerprintAfter());
});

test('nor do CRLF line ends, or where a package was installed', () => {
  const moved = (path) => path.replace('node_modules/pips', 'node_modules/dice/node_modules/pips');
  expect(fingerprintAfter((path, text) => [moved(path), text.replaceAll('\n', '\r\n')])).toBe(
    fingerprintAfter(),
  );
});

test("this project's covers the whole protocol, and no test or pacing", () => {
  const files = rulesFiles(PROJECT_ROOT);
  for (const name of readdirSync(join(PROJECT_ROOT, 'shared/src/protocol')))
    if (!name.endsWith('.test.ts')) expect(files).toContain(`shared/src/protocol/${name}`);
  expect(files.filter((path) => /\.test\.ts$|\/testing\/|pacer\.ts$/.test(path))).toEqual([]);
});
