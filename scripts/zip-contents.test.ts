import { expect, it } from 'vitest';
import { relayOf, unusedDecoders } from './zip-contents.ts';

const THREE = '../node_modules/three/examples/jsm';
const chunk = (fileName, facadeModuleId, imports = []) => ({
  type: 'chunk',
  fileName,
  facadeModuleId,
  imports,
});
const BUILT = [
  chunk('draco.js', `${THREE}/loaders/DRACOLoader.js`),
  {
    type: 'asset',
    fileName: 'draco.wasm',
    originalFileNames: [`${THREE}/libs/draco/gltf/draco_decoder.wasm`],
  },
  chunk('ktx2.js', '/game/client/src/modules/assets/ktx2.ts'),
  chunk('meshopt.js', `${THREE}/libs/meshopt_decoder.module.js`),
];

it.each([
  ['plain.glb', '{}', ['draco.js', 'draco.wasm', 'ktx2.js', 'meshopt.js']],
  ['A.GLB', 'KHR_draco_mesh_compression', ['ktx2.js', 'meshopt.js']],
  ['a.gltf', 'KHR_texture_basisu EXT_meshopt_compression', ['draco.js', 'draco.wasm']],
  ['wall.ktx2', '', ['draco.js', 'draco.wasm', 'meshopt.js']],
  ['loader.js', 'KHR_draco_mesh_compression', ['draco.js', 'draco.wasm', 'ktx2.js', 'meshopt.js']],
])('leaves out the decoders that %s does not need', (path, text, unused) => {
  expect(unusedDecoders(BUILT, new Map([[path, Buffer.from(text)]]))).toEqual(unused);
});

it('keeps a decoder that a game imports outright', () => {
  expect(unusedDecoders([...BUILT, chunk('game.js', null, ['meshopt.js'])], new Map())).not.toContain(
    'meshopt.js',
  );
});

it('takes only a relay that a portal could reach', () => {
  expect(relayOf('https://Relay.example/game')).toBe('https://relay.example/game');
  expect(() => relayOf('http://relay.example')).toThrow('browsers would block');
  for (const typed of [
    '',
    'relay.example',
    'localhost:3000',
    'wss://relay.example',
    'https://relay.example/?room=A',
  ])
    expect(() => relayOf(typed)).toThrow('the address of your relay');
});
