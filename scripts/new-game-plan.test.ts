import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planNewGame } from './new-game-plan.ts';

const root = join(import.meta.dirname, '..');

test('a new game is the template under its own name, registered on both sides', async () => {
  const files = await planNewGame(root, 'my-9th-try');
  expect(files.get('shared/src/games/my-9th-try/index.ts')).toContain("id: 'my-9th-try'");
  expect(files.get('client/src/games/my-9th-try/index.ts')).toContain("title: 'My 9th try'");
  expect(files.get('shared/src/games/index.ts')).toMatch(/import \{ my9thTryGame \}.*my9thTryGame,?\s*\];/s);
  expect(files.get('client/src/games/index.ts')).toMatch(
    /import \{ my9thTryClient \}.*my9thTryClient,?\s*\];/s,
  );
});

test.each(['', 'Tag', '3d', 'my game', '../up', 'tag-', 'a--b', 'nul', 'x'.repeat(33)])(
  '%j is refused as a name',
  async (name) => {
    await expect(planNewGame(root, name)).rejects.toThrow('lower-case letters, digits and hyphens');
  },
);

test.each(['sumo', 'define'])('%j is refused as taken', async (name) => {
  await expect(planNewGame(root, name)).rejects.toThrow('is taken');
});
