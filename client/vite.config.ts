import { defineConfig } from 'vite';
import { gameModes } from './game-modes.ts';
import { threeFromSource } from './three-from-source.ts';

const ENTRY = /(\.html|[/\\]main\.ts)$/;

// `npm run build` and `npm run dev` add the rules' fingerprint and the relay's address.
export default defineConfig({
  // Relative, so that the page runs from any sub-path of a static host.
  base: './',
  envDir: false,
  plugins: [gameModes(), threeFromSource()],
  // Found late, a dependency would make Vite reload the page.
  optimizeDeps: { include: ['@jridgewell/trace-mapping'] },
  // As in dev, a worker may import other files.
  worker: { format: 'es' },
  build: {
    outDir: '../dist/client',
    emptyOutDir: true,
    // The physics engine is one file of over 4 MB, which only its games download.
    chunkSizeWarningLimit: 5000,
    // As in dev, a small file is a file too. As a data: URL it could be no script, and would have no extension.
    assetsInlineLimit: 0,
    // All that the page starts with is one file. Left alone, it is cut wherever a later download shares a part of
    // it, and the pieces compress worse.
    rolldownOptions: {
      output: {
        codeSplitting: { groups: [{ name: 'kit', tags: ['$initial'], test: (id) => !ENTRY.test(id) }] },
      },
    },
  },
});
