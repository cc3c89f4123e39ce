import { LoadingManager } from 'three';
import transcoder from 'three/addons/libs/basis/basis_transcoder.js?raw';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { withoutEval } from './without-eval.ts';

const transcoderUrl = URL.createObjectURL(new Blob([withoutEval(transcoder)]));

/** Three.js's loader, with a transcoder that runs under the page's content security policy. */
export function ktx2Loader(): KTX2Loader {
  const swapScript = (url: string): string => (/basis_transcoder[^/]*\.js\b/.test(url) ? transcoderUrl : url);
  return new KTX2Loader(new LoadingManager().setURLModifier(swapScript));
}
