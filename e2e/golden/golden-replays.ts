import { join } from 'node:path';
import { gameModes } from '../support/test-plans.ts';

const GAMES_FOLDER = join(import.meta.dirname, '../../shared/src/games');

/** It lies in the game's own folder, and so is deleted with it. */
export function goldenFolderOf(gameId: string): string {
  return join(GAMES_FOLDER, gameId, 'golden');
}

/** One for each game and mode. */
export const goldenReplays = gameModes.map((mode) => ({
  ...mode,
  path: join(goldenFolderOf(mode.game.id), `${mode.name}.replay`),
}));
