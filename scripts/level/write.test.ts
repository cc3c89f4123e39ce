import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { transformSync } from 'esbuild';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { hashRules } from '../../server/src/fingerprint.ts';
import { checkLevels, levelsIn } from '../../server/src/level-files.ts';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { convert } from './convert.ts';
import { CHANGED_YARD, editedYard, YARD } from './test-scenes.ts';
import { writeLevel } from './write.ts';

const SOURCE = 'client/src/games/tag/assets/my yard (2).glb';
const DATA = 'shared/src/games/tag/my yard (2).level.ts';

let root;
const read = (path) => readFileSync(join(root, path), 'utf8');
const make = (path = SOURCE) => writeLevel(root, join(root, path));
function put(path, bytes) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), bytes);
}

beforeEach(async () => {
  root = mkdtempSync(join(tmpdir(), 'level files '));
  put('shared/src/games/tag/index.ts', '');
  put(SOURCE, YARD);
  expect(await make()).toContain('sensors: 2 Lava');
});

afterEach(() => rmSync(root, { recursive: true }));

it('writes code that gives the level', async () => {
  const { code } = transformSync(read(DATA), { loader: 'ts', format: 'iife', globalName: 'data' });
  expect(new Function(`${code}; return data.level`)()).toEqual(await convert(YARD));
});

it('goes by content: not by dates, line ends or the name of the game', () => {
  utimesSync(join(root, DATA), 0, 0);
  put(DATA, `\uFEFF${read(DATA).replaceAll('\n', '\r\n')}`);
  for (const side of ['client', 'shared'])
    cpSync(join(root, side, 'src/games/tag'), join(root, side, 'src/games/copy'), { recursive: true });
  expect(levelsIn(root)).toHaveLength(2);
  checkLevels(root);

  put(SOURCE, CHANGED_YARD);
  expect(() => checkLevels(root)).toThrow(
    `${DATA} is older than its .glb. Run:\n  npm run level -- "${SOURCE}"`,
  );
  rmSync(join(root, SOURCE));
  expect(() => checkLevels(root)).toThrow(`${SOURCE}, which is missing`);
});

it('changes the fingerprint with a collider, and not with a colour', async () => {
  const repainted = editedYard(({ materials }) => (materials[0].emissiveFactor = [1, 0, 0]));
  const fingerprints = [];
  for (const bytes of [YARD, repainted, CHANGED_YARD]) {
    put(SOURCE, bytes);
    await make();
    fingerprints.push(hashRules(root, [DATA]));
  }
  expect(fingerprints.map((each) => each === fingerprints[0])).toEqual([true, true, false]);
});

it.each([
  ['client/src/games/tag/none.glb', undefined, 'no such file'],
  ['client/src/games/tag/yard.gltf', '{}', 'Export it as "glTF Binary (.glb)"'],
  ['yard.glb', YARD, 'client/src/games/ID/assets'],
  ['client/src/games/tga/yard.glb', YARD, 'client/src/games/ID/assets'],
  ['client/src/games/tag/my yard (2).glb', YARD, `is made from ${SOURCE}`],
  [SOURCE, YARD.subarray(0, 500), 'cut short'],
])('refuses %s, and keeps the old data', async (path, bytes, message) => {
  const before = read(DATA);
  if (bytes) put(path, bytes);
  await expect(make(path)).rejects.toThrow(message);
  expect(read(DATA)).toBe(before);
});

it("has this project's own levels as the command would write them now", async () => {
  for (const { source, data } of levelsIn(PROJECT_ROOT)) {
    put(source, readFileSync(join(PROJECT_ROOT, source)));
    put(data, '');
    await make(source);
    expect(read(data)).toBe(readFileSync(join(PROJECT_ROOT, data), 'utf8').replaceAll('\r\n', '\n'));
  }
});
