import { runChaos } from '../../shared/src/testing/chaos/chaos.ts';
import { expect, test } from 'vitest';
import { IS_SOAK } from '../support/soak.ts';

/** `npm test` has run those before. */
const FIRST_SEED = 15;
const seeds = Array.from({ length: (IS_SOAK ? 2000 : 100) - FIRST_SEED }, (_, index) => FIRST_SEED + index);

test.each(seeds)('every promise holds under the faults of seed %i', (seed) => {
  expect(() => runChaos(seed)).not.toThrow();
});
