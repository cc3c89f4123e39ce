import { runChaos } from '../../shared/src/testing/chaos/chaos.ts';
import { expect, test } from 'vitest';

test('every promise holds under the faults of the hundred seeds after those of `npm test`', () => {
  for (let seed = 100; seed < 200; seed++) expect(() => runChaos(seed)).not.toThrow();
});
