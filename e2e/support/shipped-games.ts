// What the tests may expect of the games that come with the kit, and of nobody else's.
import { games } from '@lockstep-arena/shared/games/index.ts';
import { test } from '@playwright/test';

/** The page's tests play the first game. Call this in one that reads its scoreboard, or counts on its keys or its look. */
export function needArenaOrSumo(): void {
  test.skip(!['arena', 'sumo'].includes(games[0].id), 'The first game is neither the arena nor sumo.');
}
