import type { Fingerprints } from '../rules/fingerprints.ts';

export const TEST_FINGERPRINTS: Fingerprints = { protocol: 'test', games: {}, registry: 'test' };
