import { join, normalize } from 'node:path';
import { defineConfig } from 'vite';
import { rulesFingerprint } from '../server/src/fingerprint.ts';

const SHARED = join(import.meta.dirname, '..', 'shared');

export default defineConfig({
  // Relative, so that the page runs from any sub-path of a static host.
  base: './',
  envDir: '..',
  define: { BUILT_FINGERPRINT: JSON.stringify(rulesFingerprint()) },
  // A change to the rules restarts the whole dev server, and the page reloads once it is back.
  server: { watch: { ignored: (path) => normalize(path).startsWith(SHARED) } },
  // Found late, a dependency would make Vite reload the page.
  optimizeDeps: { include: ['@jridgewell/trace-mapping'] },
  build: { outDir: '../dist/client', emptyOutDir: true, chunkSizeWarningLimit: 1000 },
});
