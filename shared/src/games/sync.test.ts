import { it } from 'vitest';
import { modesOf } from '../testing/modes.ts';
import { syncTest } from '../testing/index.ts';
import { games } from './index.ts';

it.each(games.flatMap(modesOf))('$name keeps all its state in its declaration', ({ game, settings }) => {
  syncTest(game, { settings });
});
