import { join } from 'node:path';
import { gameModes } from '../support/test-plans.ts';

const GAMES_FOLDER = join(import.meta.dirname, '../../shared/src/games');

/** One for each game and mode. It lives in the game's own folder, and so is deleted with it. */
export const goldenReplays = gameModes.map((mode) => ({
  ...mode,
  path: join(GAMES_FOLDER, mode.game.id, 'golden', `${mode.name}.replay`),
}));
