import { join } from 'node:path';
import { build } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import { clientGames } from '../client/src/games/index.ts';

const ids = clientGames.map(({ game }) => game.id);
let chunks;

beforeAll(async () => {
  const root = join(import.meta.dirname, '..', 'client');
  const { output } = await build({ root, logLevel: 'error', build: { write: false, minify: false } });
  chunks = output.filter(({ type }) => type === 'chunk');
});

/** The menu shows every game's card. Only the picture's address is in a script. */
const CARD = /\/card\.(webp|jpg|png)$/;

/** The source files that come with a chunk: its own, and those of all that it imports outright. */
function sourcesOf(first) {
  const reached = new Set([first]);
  for (const { imports } of reached) {
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) reached.add(chunk);
  }
  return [...reached].flatMap(({ moduleIds }) => moduleIds).filter((path) => !CARD.test(path));
}

const isOf = (gameIds) => (path) => gameIds.some((id) => path.includes(`/src/games/${id}/`));

test('the first script has no game, no relay and no replay viewer', () => {
  const sources = sourcesOf(chunks.find(({ isEntry }) => isEntry));
  expect(sources).toContainEqual(expect.stringMatching(/menu\/menu\.tsx$/));
  expect(sources.filter(isOf(ids))).toEqual([]);
  expect(sources.filter((path) => /\/(relay\/relay|replay-player|replay-bar)\.tsx?$/.test(path))).toEqual([]);
});

test.each(ids)('%s comes with nothing of another game', (id) => {
  const sources = sourcesOf(chunks.find(({ facadeModuleId }) => isOf([id])(facadeModuleId ?? '')));
  expect(sources).toContainEqual(expect.stringContaining(`/shared/src/games/${id}/`));
  expect(sources.filter(isOf(ids.filter((other) => other !== id)))).toEqual([]);
});
