// Downloaded with the first model.
import type { WebGLRenderer } from 'three';
import { GLTFLoader, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { borrowDraco, borrowKtx2 } from './decoders.ts';
import { download, type Files, messageOf, type OnProgress, tidyPath } from './files.ts';
import { type Contents, contentsOf, type Resource } from './gltf-contents.ts';
import { lacksOf } from './gltf-lacks.ts';
import { scenePlugin } from './gltf-scene.ts';
import type { ModelFile } from './model.ts';
import { checkerTexture } from './textures.ts';

/** The files beside a model, by the `uri` that it has for each: a blob's URL, or what went wrong. */
type Neighbours = Map<string | undefined, string | Error>;

export async function loadModel(
  files: Files,
  path: string,
  renderer: WebGLRenderer | undefined,
  onProgress: OnProgress,
): Promise<ModelFile> {
  // Most of a .gltf is in other files.
  const ownShare = /\.gltf$/i.test(path) ? 0.1 : 0.9;
  const bytes = await (await download(files, path, (share) => onProgress(share * ownShare))).arrayBuffer();
  const contents = contentsOf(bytes);
  const neighbours = await downloadNeighbours(files, path, contents, (share) =>
    onProgress(ownShare + share * (1 - ownShare)),
  );
  const decoding = new AbortController();
  try {
    for (const { uri } of contents.buffers ?? []) {
      const outcome = neighbours.get(uri);
      if (outcome instanceof Error) throw outcome;
    }
    return await decode(bytes, await loaderFor(contents, renderer, decoding.signal), neighbours);
  } finally {
    decoding.abort();
    for (const outcome of neighbours.values()) if (typeof outcome === 'string') URL.revokeObjectURL(outcome);
  }
}

async function downloadNeighbours(
  files: Files,
  modelPath: string,
  { buffers = [], images = [] }: Contents,
  onProgress: OnProgress,
): Promise<Neighbours> {
  const isFallback = ({ extensions = {} }: Resource): boolean =>
    Object.values(extensions).some(({ fallback }) => fallback);
  const named = [...buffers, ...images]
    .filter((resource) => !isFallback(resource))
    .map(({ uri = '' }) => uri);
  const uris = [...new Set(named)].filter((uri) => uri && !/^(data|https?):/i.test(uri));
  const shares = uris.map(() => 0);
  const neighbours: Neighbours = new Map();
  const downloads = uris.map(async (uri, index) => {
    const path = tidyPath(`${modelPath}/../${uri.replace(/(%[\da-f]{2})+/gi, unescaped)}`);
    const count = (share: number): void => {
      shares[index] = share;
      onProgress(shares.reduce((sum, each) => sum + each) / shares.length);
    };
    const fault = (error: unknown): Error => new Error(`needs ${path}, which ${messageOf(error)}.`);
    neighbours.set(uri, await download(files, path, count).then(URL.createObjectURL, fault));
  });
  await Promise.all(downloads);
  return neighbours;
}

/** Some exporters leave a name's % as it is, as in `50%dark.png`. */
function unescaped(codes: string): string {
  try {
    return decodeURIComponent(codes);
  } catch {
    return codes;
  }
}

async function loaderFor(
  { extensionsUsed = [] }: Contents,
  renderer: WebGLRenderer | undefined,
  signal: AbortSignal,
): Promise<GLTFLoader> {
  const uses = (word: string): boolean => extensionsUsed.some((name) => name.includes(word));
  const loader = new GLTFLoader();
  try {
    if (uses('draco')) loader.setDRACOLoader(await borrowDraco(signal));
    if (uses('basisu')) loader.setKTX2Loader(await borrowKtx2(renderer, signal));
    if (uses('meshopt'))
      loader.setMeshoptDecoder((await import('three/addons/libs/meshopt_decoder.module.js')).MeshoptDecoder);
  } catch (cause) {
    throw new Error(`needs a decoder, which could not be downloaded (${messageOf(cause)}).`, { cause });
  }
  return loader;
}

async function decode(bytes: ArrayBuffer, loader: GLTFLoader, neighbours: Neighbours): Promise<ModelFile> {
  const faults: string[] = [];
  let lacks = (): string[] => [];
  loader.register((parser) => {
    useNeighbours(parser, neighbours, faults);
    lacks = () => lacksOf(parser);
    return scenePlugin(parser);
  });
  try {
    const { scene, animations } = await loader.parseAsync(bytes, '');
    return { scene, clips: animations, faults: [...lacks(), ...faults] };
  } catch (cause) {
    throw new Error(lacks()[0] ?? `could not be read (${messageOf(cause)}).`, { cause });
  }
}

/** Left to itself, the loader looks beside the model's URL, and passes over a picture that fails. */
function useNeighbours(parser: GLTFParser, neighbours: Neighbours, faults: string[]): void {
  const { buffers = [], images = [], textures = [] }: Contents = parser.json;
  const written = images.map((image) => ({ ...image }));
  for (const resource of [...buffers, ...images]) {
    const outcome = neighbours.get(resource.uri);
    if (typeof outcome === 'string') resource.uri = outcome;
  }
  const loadTexture = parser.loadTexture.bind(parser);
  parser.loadTexture = async (index) => {
    if (textures[index].source !== undefined) return loadTexture(index);
    faults.push(`has a texture with no picture that can be read: number ${index}.`);
    return checkerTexture();
  };
  const loadImage = parser.loadImageSource.bind(parser);
  parser.loadImageSource = async (index, loader) => {
    const { uri, name = `number ${index}` } = written[index];
    const outcome = neighbours.get(uri);
    const picture =
      outcome instanceof Error ? undefined : await loadImage(index, loader).catch(() => undefined);
    if (picture) return picture;
    faults.push(
      outcome instanceof Error ? outcome.message : `has a damaged picture: ${outcome ? uri : name}.`,
    );
    return checkerTexture();
  };
}
