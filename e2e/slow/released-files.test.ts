import { games } from '@lockstep-arena/shared/games/index.ts';
import { it } from 'vitest';
import { checkReleasedFiles } from '../golden/released.ts';

it.each(games)('the long released files of $id open whole, and verify or are explained', ({ id }) =>
  checkReleasedFiles(id, 'long'),
);
