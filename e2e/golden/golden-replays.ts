import { join } from 'node:path';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { modesOf } from '@lockstep-arena/shared/testing/modes.ts';

const GAMES_FOLDER = join(import.meta.dirname, '../../shared/src/games');

/** One for each game and mode. It lives in the game's own folder, and so is deleted with it. */
export const goldenReplays = games.flatMap(modesOf).map((mode) => ({
  ...mode,
  path: join(GAMES_FOLDER, mode.game.id, 'golden', `${mode.name}.replay`),
}));
