import { expect, test, vi } from 'vitest';
import { GameLibrary } from './game-library.ts';

const client = (id, more = {}) => ({ game: { id }, createView() {}, ...more });
const lazy = (id, exports) => ({
  game: { id },
  title: id,
  tagline: '',
  download: vi.fn(async () => exports),
});

test('a game is downloaded only when asked for', async () => {
  const tag = client('tag');
  const entries = [lazy('hop', {}), lazy('tag', { SPEED: 3, nothing: null, anyName: tag })];
  const library = new GameLibrary(entries);
  await library.prepare(entries[1]);
  expect(entries[0].download).not.toHaveBeenCalled();
  expect(library.readyRules).toEqual([tag.game]);
  expect(library.ready('tag').clientGame).toBe(tag);
});

test.each([
  [{ other: client('hop') }, "defines 'hop' instead"],
  [{}, 'does not export what defineClient() returns'],
])('an entry that downloads the wrong file says so (%#)', async (exports, message) => {
  const entry = lazy('tag', exports);
  await expect(new GameLibrary([entry]).prepare(entry)).rejects.toThrow(message);
});

test('a client in place of its entry is refused by name', () => {
  expect(() => new GameLibrary([client('tag')])).toThrow("'tag' in client/src/games/index.ts needs");
});

test('load runs once, however often the game is asked for or its code is replaced', async () => {
  const load = vi.fn(async () => 'models');
  const newer = client('tag', { load });
  const [first, second] = [lazy('tag', { older: client('tag', { load }) }), lazy('tag', { newer })];
  const library = new GameLibrary([first]);
  expect(library.ready('tag')).toBeUndefined();
  const preparing = Promise.all([library.prepare(first), library.prepare(first)]);
  library.replace([second]);
  await preparing;
  expect(library.ready('tag').clientGame).toBe(newer);
  expect(library.ready('tag').loaded).toBe('models');
  expect(load).toHaveBeenCalledTimes(1);
});

test('a load that throws is run again at the next try', async () => {
  const load = vi.fn(async () => 'models');
  load.mockImplementationOnce(() => JSON.parse('not yet'));
  const entry = lazy('tag', { tag: client('tag', { load }) });
  const library = new GameLibrary([entry]);
  await expect(library.prepare(entry)).rejects.toThrow(SyntaxError);
  await library.prepare(entry);
  expect(library.ready('tag').loaded).toBe('models');
});

test.each([
  [0.25, 0.25],
  [0 / 0, undefined],
  [5 / 0, undefined],
])('a progress of %d is shown as %s', async (share, shown) => {
  const entry = lazy('tag', { tag: client('tag', { load: async (onProgress) => onProgress(share) }) });
  const library = new GameLibrary([entry]);
  await library.prepare(entry);
  expect(library.progressOf('tag')).toBe(shown);
});
