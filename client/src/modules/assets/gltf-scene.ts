// Files that glTF allows, and that Three.js's loader would leave unfit to copy or to animate.
import { InstancedMesh, type Object3D } from 'three';
import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { Contents } from './gltf-contents.ts';

/** The loader has this hook, which its types lack. */
type Plugin = GLTFLoaderPlugin & Pick<GLTFParser, 'loadAnimation'>;

export function scenePlugin(parser: GLTFParser): Plugin {
  keepOneScene(parser.json);
  tidyMeshes(parser.json);
  setMorphsApart(parser.json);
  let naming: Promise<void> | undefined;
  return {
    name: 'scene',
    async loadBufferView(index) {
      const { bufferViews = [] }: Contents = parser.json;
      const { byteStride } = bufferViews[index];
      const bytes = await parser.loadBufferView(index);
      if (!byteStride) return bytes;
      // The last vertex need not fill its stride, but the loader reads all of it.
      const padded = new Uint8Array(bytes.byteLength + byteStride);
      padded.set(new Uint8Array(bytes));
      return padded.buffer;
    },
    async loadAnimation(index) {
      await (naming ??= parser.getDependencies('node').then(nameApart));
      return parser.loadAnimation(index);
    },
    async afterRoot({ scene, animations }) {
      const names = new Set<string>();
      scene.traverse((node) => {
        names.add(node.name);
        // The loader gives instances no weights, and the renderer throws without them.
        if (node instanceof InstancedMesh)
          node.morphTargetInfluences ??= node.geometry.morphAttributes.position?.map(() => 0);
      });
      // Some clips also move what is in other scenes.
      for (const clip of animations)
        clip.tracks = clip.tracks.filter(({ name }) => names.has(name.split('.')[0]));
    },
  };
}

/** The file's default scene, or else all that it has, and any skeleton that the scene uses and does not list. */
function keepOneScene(contents: Contents): void {
  const { nodes = [], skins = [], scenes = [], scene = 0 } = contents;
  const parents = new Map(
    nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent])),
  );
  const rootOf = (node: number): number => {
    const parent = parents.get(node);
    return parent === undefined ? node : rootOf(parent);
  };
  const roots = new Set((scenes[scene] ? (scenes[scene].nodes ?? []) : [...nodes.keys()]).map(rootOf));
  for (const [node, { skin }] of nodes.entries()) {
    if (skin === undefined || !roots.has(rootOf(node))) continue;
    for (const joint of skins[skin].joints) roots.add(rootOf(joint));
  }
  contents.scenes = [{ ...scenes[scene], nodes: [...roots] }];
  contents.scene = 0;
}

function tidyMeshes({ nodes = [], meshes = [], accessors = [] }: Contents): void {
  // glTF says to skip these.
  for (const mesh of meshes)
    mesh.primitives = mesh.primitives.filter(({ attributes }) => 'POSITION' in attributes);
  // The loader takes what a morph target leaves out to change by all of itself. An accessor with no data is zeros.
  for (const { attributes, targets = [] } of meshes.flatMap(({ primitives }) => primitives)) {
    for (const name of new Set(targets.flatMap(Object.keys))) {
      const { type, count, componentType } = accessors[attributes[name]] ?? {};
      const zeros = { type, count, componentType, min: [0, 0, 0], max: [0, 0, 0] };
      for (const target of targets) target[name] ??= accessors.push(zeros) - 1;
    }
  }
  // The loader skins a mesh for all of its nodes or for none.
  const skinned = new Set(nodes.filter(({ skin }) => skin !== undefined).map(({ mesh }) => mesh));
  for (const node of nodes) {
    if (node.mesh !== undefined && node.skin === undefined && skinned.has(node.mesh))
      node.mesh = meshes.push({ ...meshes[node.mesh] }) - 1;
  }
}

/** The loader gives a bone's mesh no weights from a clip, and gives those of a mesh of many materials to its children too. */
function setMorphsApart({ nodes = [], meshes = [], skins = [], animations = [] }: Contents): void {
  const targets = animations.flatMap(({ channels }) => channels.map(({ target }) => target));
  const morphing = targets.filter(({ path }) => path === 'weights');
  for (const [index, { name, mesh, skin, weights, extensions, ...rest }] of [...nodes.entries()]) {
    const own = morphing.filter(({ node }) => node === index);
    if (mesh === undefined || own.length === 0) continue;
    const isBone = skins.some(({ joints }) => joints.includes(index));
    if (!isBone && !(rest.children && meshes[mesh].primitives.length > 1)) continue;
    const child = nodes.push({ name, mesh, skin, weights, extensions }) - 1;
    nodes[index] = { ...rest, name, children: [child, ...(rest.children ?? [])] };
    for (const target of own) target.node = child;
  }
}

/** A clip finds what it moves by name. The loader leaves some names empty, and gives some twice. */
function nameApart(nodes: Object3D[]): void {
  const names = new Set(['']);
  // A node of many materials has a child for each.
  for (const node of new Set([...nodes, ...nodes.flatMap(({ children }) => children)])) {
    if (names.has(node.name)) node.name += node.uuid;
    names.add(node.name);
  }
}
