import { ShaderChunk } from 'three';
import type { Plugin } from 'vite';

/** What the renderer asks of WebXR while there is no session. The page draws by its own loop, so none could run. */
const WITHOUT_XR = `
  import { EventDispatcher } from 'three/src/core/EventDispatcher.js';
  export class WebXRManager extends EventDispatcher {
    enabled = false;
    isPresenting = false;
    getEnvironmentBlendMode() {}
    setAnimationLoop() {}
    dispose() {}
  }`;

/** Builds Three.js from its many source files, so that the parts which one game uses are downloaded by that game alone. */
export function threeFromSource(): Plugin {
  return {
    name: 'three-from-source',
    apply: 'build',
    config: () => ({ resolve: { alias: [{ find: /^three$/, replacement: 'three/src/Three.js' }] } }),
    load: {
      filter: { id: /\/three\/src\/renderers\/(shaders\/ShaderChunk|webxr\/WebXRManager)\.js$/ },
      // The source's shaders have comments. Those of the package's own build, which dev uses, compress 7 kB smaller.
      handler: (id) =>
        id.endsWith('ShaderChunk.js')
          ? `export const ShaderChunk = ${JSON.stringify(ShaderChunk)};`
          : WITHOUT_XR,
    },
  };
}
