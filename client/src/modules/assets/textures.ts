import {
  type CompressedTexture,
  DataTexture,
  NearestFilter,
  SRGBColorSpace,
  Texture,
  TextureLoader,
  type WebGLRenderer,
} from 'three';
import { borrowKtx2 } from './decoders.ts';
import { messageOf } from './files.ts';

const CHECKS = 8;

/** White, so that a material shows its own colour meanwhile. */
export function blankTexture(): Texture {
  const texture = new Texture(new ImageData(Uint8ClampedArray.of(255, 255, 255, 255), 1, 1));
  return Object.assign(texture, { colorSpace: SRGBColorSpace, needsUpdate: true });
}

/** Nobody takes it for the real thing. */
export function checkerTexture(): Texture {
  const pixels = Array.from({ length: CHECKS * CHECKS }, (_, at) =>
    (at + Math.floor(at / CHECKS)) % 2 ? [255, 80, 215, 255] : [40, 30, 60, 255],
  );
  const texture = new DataTexture(Uint8Array.from(pixels.flat()), CHECKS, CHECKS);
  return Object.assign(texture, { needsUpdate: true });
}

/** Gives a texture another's pixels. Materials hold it already, so it must stay the same object. */
export function fillTexture(texture: Texture, from: Texture): void {
  const { source, mipmaps, format, type, generateMipmaps, premultiplyAlpha } = from;
  const { isCompressedTexture, isDataTexture } = from as CompressedTexture & DataTexture;
  // The GPU's copy has a fixed size.
  texture.dispose();
  Object.assign(texture, {
    source,
    mipmaps,
    format,
    type,
    premultiplyAlpha,
    isCompressedTexture,
    isDataTexture,
  });
  // These bring their own mipmaps or have none, and their rows cannot be flipped.
  if (!generateMipmaps) Object.assign(texture, { generateMipmaps, flipY: false, minFilter: from.minFilter });
  if (from.magFilter === NearestFilter) texture.magFilter = NearestFilter;
  texture.needsUpdate = true;
}

export async function decodeTexture(blob: Blob, path: string, renderer?: WebGLRenderer): Promise<Texture> {
  const url = URL.createObjectURL(blob);
  const decoding = new AbortController();
  try {
    const loader = /\.ktx2$/i.test(path) ? await borrowKtx2(renderer, decoding.signal) : new TextureLoader();
    return await loader.loadAsync(url);
  } catch (cause) {
    // A picture fails with an event, which says nothing of why.
    const why = cause instanceof Event ? '' : ` (${messageOf(cause)})`;
    throw new Error(`is damaged, or is no picture that this browser can read${why}.`, { cause });
  } finally {
    decoding.abort();
    URL.revokeObjectURL(url);
  }
}
