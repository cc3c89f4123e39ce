// What a file asks for and will not get. Three.js's loader passes over it in silence, or with a line in the console.
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { Contents } from './gltf-contents.ts';

const SPECULAR_GLOSSINESS = 'KHR_materials_pbrSpecularGlossiness';

/** A file need not require these, though it looks wrong without them. */
const CURES: Readonly<Record<string, string>> = {
  [SPECULAR_GLOSSINESS]: 'Convert it with `npx @gltf-transform/cli metalrough IN OUT`.',
  KHR_animation_pointer: 'Clips move only nodes and morph targets.',
  KHR_node_visibility: 'Leave parts out with the option `hidden`.',
};

/** Each finishes a sentence that starts with the file's path. */
export function lacksOf({ json, extensions }: GLTFParser): string[] {
  const { extensionsUsed = [], extensionsRequired = [], materials = [], meshes = [] }: Contents = json;
  const hasFallback = materials.every(
    ({ extensions: own = {}, pbrMetallicRoughness }) => pbrMetallicRoughness || !(SPECULAR_GLOSSINESS in own),
  );
  const missed = extensionsUsed.filter(
    (name) => name in CURES && !(name === SPECULAR_GLOSSINESS && hasFallback),
  );
  const lacks = [...new Set([...extensionsRequired, ...missed])]
    .filter((name) => !(name in extensions))
    .map((name) => `needs ${name}, which is not supported. ${CURES[name] ?? 'Export it without that.'}`);
  if (meshes.some(({ primitives }) => primitives.some(({ attributes }) => 'JOINTS_1' in attributes)))
    lacks.push('has more than 4 bones for a vertex, and only 4 move it. Export it with that limit.');
  return lacks;
}
