import { join, normalize } from 'node:path';
import { defineConfig } from 'vite';
import { readEnvFile } from '../server/src/env-file.ts';
import { rulesFingerprint } from '../server/src/fingerprint.ts';

const SHARED = join(import.meta.dirname, '..', 'shared');
// Read as the relay reads it. Vite's own loader skips a file in the encodings that Windows saves.
const { VITE_RELAY_URL = '' } = { ...readEnvFile(join(import.meta.dirname, '..', '.env')), ...process.env };

export default defineConfig({
  // Relative, so that the page runs from any sub-path of a static host.
  base: './',
  envDir: false,
  define: {
    BUILT_FINGERPRINT: JSON.stringify(rulesFingerprint()),
    BUILT_RELAY_URL: JSON.stringify(VITE_RELAY_URL),
  },
  // A change to the rules restarts the whole dev server, and the page reloads once it is back.
  server: { watch: { ignored: (path) => normalize(path).startsWith(SHARED) } },
  // Found late, a dependency would make Vite reload the page.
  optimizeDeps: { include: ['@jridgewell/trace-mapping'] },
  build: { outDir: '../dist/client', emptyOutDir: true, chunkSizeWarningLimit: 1000 },
});
