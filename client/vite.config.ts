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
  optimizeDeps: {
    // Found late, a dependency would make Vite reload the page.
    include: ['@jridgewell/trace-mapping'],
    // Its WebAssembly imports one of its scripts, of which a bundle would be a second copy.
    exclude: ['@dimforge/rapier3d-deterministic'],
  },
  // As in dev, a worker may import other files.
  worker: { format: 'es' },
  build: {
    outDir: '../dist/client',
    emptyOutDir: true,
    // Three.js alone is over the usual limit.
    chunkSizeWarningLimit: 1000,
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
