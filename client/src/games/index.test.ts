import { games } from '@lockstep-arena/shared/games/index.ts';
import { expect, test } from 'vitest';
import { clientGameOf } from '../shell/loading/game-entry.ts';
import { clientGames } from './index.ts';

test('client/src/games/index.ts lists the same games as shared/src/games/index.ts, in the same order', () => {
  expect(clientGames.map(({ game }) => game.id)).toEqual(games.map(({ id }) => id));
});

test.each(clientGames)('the entry for $game.id downloads that game', async (entry) => {
  expect(games).toContain((await clientGameOf(entry)).game);
});
