import { defineConfig } from 'vite';

// The relay is bundled whole, so that dist/ runs anywhere with nothing but Node.
export default defineConfig({
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    outDir: '../dist/server',
    emptyOutDir: true,
    rolldownOptions: {
      input: ['src/cli.ts', 'src/referee-worker.ts', 'src/hooks-worker.ts'],
      // Optional native add-ons of `ws`, which does without them.
      external: ['bufferutil', 'utf-8-validate'],
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
