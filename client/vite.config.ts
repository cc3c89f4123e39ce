import { defineConfig, normalizePath } from 'vite';
import { brand } from './brand.ts';
import { registeredGames } from './registered-games.ts';
import { threeFromSource } from './three-from-source.ts';

/** These and all that they import: the page, and what every game draws with. */
const KIT =
  /\/client\/src\/(shell\/[\w-]+|games\/index|view\/(define-client|helpers\/[\w-]+)|modules\/effects\/[\w-]+)\.ts$|\/rules\/game\.ts$/;

// `npm run build` and `npm run dev` add the rules' fingerprint and the relay's address.
export default defineConfig({
  // Relative, so that the page runs from any sub-path of a static host.
  base: './',
  envDir: false,
  plugins: [registeredGames(), brand(), threeFromSource()],
  optimizeDeps: {
    // Found late, a dependency would make Vite reload the page.
    include: ['@jridgewell/trace-mapping', 'preact', 'preact/hooks', 'preact/jsx-dev-runtime'],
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
    modulePreload: { polyfill: false },
    // All that a match starts with is one file. Left alone, it is cut wherever a later download shares a part of
    // it, and the pieces compress worse.
    rolldownOptions: {
      optimization: { inlineConst: { mode: 'all', pass: 2 } },
      output: {
        codeSplitting: {
          groups: [
            { name: 'kit', test: (id) => KIT.test(normalizePath(id)) },
            // So do small parts of Three.js that several games share.
            {
              name: 'shapes',
              minShareCount: 2,
              test: /three.src.(geometries|materials.MeshLambert|scenes)|math.vector/,
            },
            {
              name: 'figures',
              minShareCount: 2,
              test: /three.src.objects.(Skeleton|SkinnedMesh)|BufferGeometryUtils/,
            },
          ],
        },
      },
    },
  },
});
