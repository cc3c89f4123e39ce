import { ShaderChunk } from 'three';
import type { Plugin } from 'vite';

/** Builds Three.js from its many source files, so that the parts which one game uses are downloaded by that game alone. */
export function threeFromSource(): Plugin {
  return {
    name: 'three-from-source',
    apply: 'build',
    config: () => ({ resolve: { alias: [{ find: /^three$/, replacement: 'three/src/Three.js' }] } }),
    // The source's shaders have comments. Those of the package's own build, which dev uses, compress 7 kB smaller.
    load: {
      filter: { id: /\/three\/src\/renderers\/shaders\/ShaderChunk\.js$/ },
      handler: () => `export const ShaderChunk = ${JSON.stringify(ShaderChunk)};`,
    },
  };
}
