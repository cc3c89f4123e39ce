import { defineConfig, normalizePath } from 'vite';
import { brand } from './brand.ts';
import { deflateApart } from './deflate-apart.ts';
import { registeredGames } from './registered-games.ts';
import { threeFromSource } from './three-from-source.ts';

/** These, and all that they import, are one file: the page, and what most games run on and draw with. */
const KIT = [
  /\/client\/src\/(shell\/[\w-]+|inspect\/key|games\/index)\.ts$/,
  /\/client\/src\/(view\/define-client|(view\/helpers|modules\/effects)\/[\w-]+)\.ts$/,
  /\/shared\/src\/(rules\/game|relay\/notes|math\/vector|space\/grid)\.ts$/,
  /\/three\/src\/(geometries\/(Circle|Cone|Icosahedron|Lathe|Sphere|Torus)Geometry|materials\/MeshLambertMaterial|objects\/Group|scenes\/Fog|textures\/CanvasTexture)\.js$/,
];
/** All that saving needs is one file, which the page fetches once a match has begun. */
const SAVING = /\/client\/src\/shell\/match\/saving\.ts$/;
/** But for the part that only several players at one screen need. */
const LOBBY = /\/src\/modules\/lobby\/(?!guests)/;
const FIGURES = /\/three\/.*\/(Skeleton|SkinnedMesh|BufferGeometryUtils)\.js$/;

// `npm run build` and `npm run dev` add the rules' fingerprint and the relay's address.
export default defineConfig({
  // Relative, so that the page runs from any sub-path of a static host.
  base: './',
  envDir: false,
  plugins: [registeredGames(), brand(), threeFromSource(), deflateApart()],
  optimizeDeps: {
    // Found late, a dependency would make Vite reload the page.
    include: ['@jridgewell/trace-mapping', 'preact', 'preact/hooks', 'preact/jsx-dev-runtime'],
    // Its WebAssembly imports one of its scripts, of which a bundle would be a second copy.
    exclude: ['@dimforge/rapier3d-deterministic'],
  },
  // So that the console names the line that called `console.log`.
  server: { sourcemapIgnoreList: (path) => /node_modules|print-state\.ts$/.test(path) },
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
    rolldownOptions: {
      optimization: { inlineConst: { mode: 'all', pass: 2 } },
      output: {
        // Left alone, the code is cut wherever two downloads share a part, and small pieces compress worse.
        codeSplitting: {
          groups: [
            { name: 'kit', test: (id) => KIT.some((part) => part.test(normalizePath(id))) },
            { name: 'saving', test: (id) => SAVING.test(normalizePath(id)) },
            { name: 'lobby', test: (id) => LOBBY.test(normalizePath(id)) },
            { name: 'figures', test: (id) => FIGURES.test(normalizePath(id)) },
          ],
        },
      },
    },
  },
});
