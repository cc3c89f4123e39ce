import { games } from '@lockstep-arena/shared/games/index.ts';
import { it } from 'vitest';
import { checkReleasedFiles } from './released.ts';

// The long ones are played in e2e/slow/released-files.test.ts.
it.each(games)('the released files of $id open whole, and verify or are explained', ({ id }) =>
  checkReleasedFiles(id, 'short'),
);
