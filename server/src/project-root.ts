import { join } from 'node:path';

/** Two levels up from both server/src and dist/server. */
export const PROJECT_ROOT = join(import.meta.dirname, '..', '..');
