import { join } from 'node:path';
import { readEnvFile } from '../config/env-file.ts';
import { projectFingerprints } from '../fingerprint.ts';
import { checkLevels } from '../level-files.ts';
import { PROJECT_ROOT } from '../project-root.ts';

/** What Vite writes into the page, in the build and in dev: the value of its `define` option. */
export function pageConstants(): Record<string, string> {
  // A fingerprint of old data would pass for that of the level which the page draws.
  checkLevels(PROJECT_ROOT);
  // Read as the relay reads it. Vite's own loader skips a file in the encodings that Windows saves.
  const { VITE_RELAY_URL = '' } = { ...readEnvFile(join(PROJECT_ROOT, '.env')), ...process.env };
  return {
    BUILT_FINGERPRINTS: JSON.stringify(projectFingerprints()),
    BUILT_RELAY_URL: JSON.stringify(VITE_RELAY_URL),
  };
}
