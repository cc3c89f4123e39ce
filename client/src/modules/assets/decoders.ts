// Each is downloaded from the page's own origin, when a file first needs it. Its workers end once it is idle.
import type { WebGLRenderer } from 'three';
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { Shelf } from './shelf.ts';

/** The match needs the other cores. */
const WORKERS = 2;
/** Without WebGL there are no compressed formats to choose from. */
const NO_RENDERER = { extensions: { has: () => false } } as object as WebGLRenderer;

const draco = new Shelf<DRACOLoader>((loader) => loader.dispose());
const ktx2 = new Shelf<KTX2Loader>((loader) => loader.dispose());

export function borrowDraco(signal: AbortSignal): Promise<DRACOLoader> {
  const load = async (): Promise<DRACOLoader> => {
    const { DRACOLoader, DRACO_GLTF_CONFIG } = await import('three/addons/loaders/DRACOLoader.js');
    return new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG).setWorkerLimit(WORKERS);
  };
  return draco.borrow('', load, signal).promise;
}

export function borrowKtx2(renderer: WebGLRenderer | undefined, signal: AbortSignal): Promise<KTX2Loader> {
  const load = async (): Promise<KTX2Loader> => {
    const { ktx2Loader } = await import('./ktx2.ts');
    const loader = ktx2Loader().setWorkerLimit(WORKERS);
    await loader.detectSupport(renderer ?? NO_RENDERER).init();
    return loader;
  };
  return ktx2.borrow('', load, signal).promise;
}
