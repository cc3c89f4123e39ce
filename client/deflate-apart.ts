import type { Plugin } from 'vite';

const PARTS = '\0fflate-parts';

/**
 * fflate is one file, so all that any download uses of it would be in the first. A second name for that file lets the
 * half that packs, which only saving needs, go elsewhere.
 */
export function deflateApart(): Plugin {
  return {
    name: 'deflate-apart',
    apply: 'build',
    enforce: 'pre',
    resolveId: { filter: { id: /^fflate$/ }, handler: () => ({ id: PARTS, moduleSideEffects: false }) },
    load: {
      filter: { id: /fflate-parts$/ },
      async handler() {
        const path = (await this.resolve('fflate/browser', import.meta.filename))?.id;
        const [whole, again] = [path, `${path}?deflate`].map((name) => JSON.stringify(name));
        return `export * from ${whole}; export { deflateSync } from ${again};`;
      },
    },
  };
}
