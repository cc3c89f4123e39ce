// The kinds of file that a game brings along, each as small as can be, and a script that loads them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const ONE_PIXEL_PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==',
  'base64',
);
/** It exports `seven()`. */
const WASM = Buffer.from(
  '0061736d010000000105016000017f0302010007090105736576656e00000a0601040041070b',
  'hex',
);

const LOADER = `
import { AudioLoader } from 'three';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import plain from './plain.glb?url';
import sound from './hit.wav';
import wasm from './seven.wasm?url';
import './style.css';

const firstMesh = async (url) => (await new GLTFLoader().loadAsync(url)).scene.children[0];
const event = (target, name) =>
  new Promise((resolve, reject) => {
    target.addEventListener(name, resolve);
    target.addEventListener('error', () => reject(new Error('It failed to load.')));
  });

const tries = {
  vertices: async () => (await firstMesh(plain)).geometry.attributes.position.count,
  textureWidth: async () =>
    (await firstMesh(new URL('./textured.glb', import.meta.url).href)).material.map.image.width,
  soundSeconds: async () => (await new AudioLoader().loadAsync(sound)).duration,
  streamedSeconds: async () => (await event(new Audio(sound), 'loadedmetadata')).target.duration,
  wasm: async () => (await WebAssembly.instantiateStreaming(fetch(wasm))).instance.exports.seven(),
  dataUrl: async () => (await fetch('data:,fetched')).text(),
  worker: async () =>
    (await event(new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }), 'message')).data,
  // The decoder is WebAssembly in a blob: worker. It has run if it finds fault with these bytes.
  draco: () => new Promise((resolve) => new DRACOLoader().parse(new ArrayBuffer(16), resolve, ({ error }) => resolve(error))),
  style: () => getComputedStyle(document.body).getPropertyValue('--own'),
  evaluation: () => new Function('return "allowed"')(),
};

export async function loadAll() {
  const results = {};
  for (const [name, load] of Object.entries(tries)) results[name] = await Promise.resolve().then(load).catch(String);
  return results;
}
`;

/** Writes the files, and an `index.js` whose `loadAll()` says what came of loading each. */
export function writeOwnAssets(folder: string): void {
  const files = {
    'index.js': LOADER,
    'worker.js': "postMessage('ran');",
    'style.css': 'body { --own: applied; }',
    'plain.glb': triangle(false),
    'textured.glb': triangle(true),
    'hit.wav': silence(),
    'seven.wasm': WASM,
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
}

function words(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer);
}

function triangle(isTextured: boolean): Buffer {
  const points = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer);
  const binary = Buffer.concat([points, ONE_PIXEL_PNG]);
  const model = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [isTextured ? { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } } : {}],
    textures: [{ source: 0 }],
    images: [{ bufferView: 1, mimeType: 'image/png' }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] },
    ],
    bufferViews: [
      { buffer: 0, byteLength: points.length },
      { buffer: 0, byteOffset: points.length, byteLength: ONE_PIXEL_PNG.length },
    ],
    buffers: [{ byteLength: binary.length }],
  };
  const chunk = (type: string, bytes: Buffer, filler: number): Buffer => {
    const padding = Buffer.alloc(-bytes.length & 3, filler);
    return Buffer.concat([words(bytes.length + padding.length), Buffer.from(type), bytes, padding]);
  };
  const chunks = Buffer.concat([
    chunk('JSON', Buffer.from(JSON.stringify(model)), 32),
    chunk('BIN\0', binary, 0),
  ]);
  return Buffer.concat([Buffer.from('glTF'), words(2, 12 + chunks.length), chunks]);
}

/** A tenth of a second: one channel of 8 bits, at 8,000 samples a second. */
function silence(): Buffer {
  const format = words(16, 0x1_0001, 8000, 8000, 0x8_0001);
  const parts = ['RIFF', words(836), 'WAVEfmt ', format, 'data', words(800), Buffer.alloc(800, 128)];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}
