import { games } from '@lockstep-arena/shared/games/index.ts';
import { expect, test } from 'vitest';
import { clientGames } from './index.ts';

test('client/src/games/index.ts lists the same games as shared/src/games/index.ts, in the same order', () => {
  expect(clientGames.map(({ game }) => game.id)).toEqual(games.map(({ id }) => id));
});
