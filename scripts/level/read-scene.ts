// From the bytes of a .glb to a flat list of its nodes.
import {
  type Document,
  GLB_BUFFER,
  type GLTF,
  Logger,
  type Node,
  NodeIO,
  Primitive,
} from '@gltf-transform/core';
import { readName } from '@lockstep-arena/shared/level';
import { Matrix4, Vector3 } from 'three';

export interface SceneNode extends ReturnType<typeof readName> {
  /** Its whole name. */
  readonly node: string;
  readonly matrix: Matrix4;
  /** Three for each triangle, in the node's own space. Undefined for an empty. */
  readonly corners: Vector3[] | undefined;
  readonly extras: Record<string, unknown>;
}

/** These change where triangles are. All other extensions are the view's business. */
const UNREAD = /draco|meshopt|gpu_instancing/;
const [HEADER_BYTES, CHUNK_HEADER_BYTES] = [12, 8];

/** Without what is only looked at. In order of name, which does not depend on how they are nested or exported. */
export async function readScene(bytes: Buffer): Promise<SceneNode[]> {
  const root = (await documentOf(bytes)).getRoot();
  const nodes: SceneNode[] = [];
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((each) => {
    const node = nameOf(each);
    const { name, tags } = readName(node);
    const [mesh, extras] = [each.getMesh(), each.getExtras()];
    // Three.js's loader would put it in the place of the name that the view goes by.
    if (mesh && [extras, mesh.getExtras()].some((own) => Object.hasOwn(own, 'name')))
      throw new Error(`'${node}' has a custom property called 'name'. Call it something else.`);
    if (isOnlyLookedAt(each) && (mesh || !holdsSolid(each))) return;
    // It only holds the mesh that its parent has named.
    if (!mesh && each.listChildren().some((child) => child.getMesh() && !child.getName())) return;
    const matrix = new Matrix4().fromArray(each.getWorldMatrix());
    nodes.push({ node, name, tags, matrix, corners: mesh ? cornersOf(each) : undefined, extras });
  });
  return nodes.sort((a, b) => Number(a.node > b.node) - Number(a.node < b.node));
}

async function documentOf(bytes: Buffer): Promise<Document> {
  const jsonStart = HEADER_BYTES + CHUNK_HEADER_BYTES;
  if (bytes.length < jsonStart || bytes.toString('latin1', 0, 4) !== 'glTF')
    throw new Error('This is not a .glb file. If Git LFS keeps it, run `git lfs pull`.');
  const length = bytes.readUInt32LE(8);
  if (bytes.length < length) throw new Error(`It is cut short, at ${bytes.length} of ${length} bytes.`);

  const jsonEnd = jsonStart + bytes.readUInt32LE(HEADER_BYTES);
  const json: GLTF.IGLTF = await unlessDamaged(() => JSON.parse(bytes.toString('utf8', jsonStart, jsonEnd)));
  const unread = json.extensionsUsed?.find((name) => UNREAD.test(name));
  if (unread) throw new Error(`It uses ${unread}. Export it without compression or GPU instances.`);
  const outside = json.buffers?.find(({ uri }) => uri && !uri.startsWith('data:'));
  if (outside) throw new Error(`Its meshes are in ${outside.uri}. Export it as one file.`);

  // The rules need no pictures, which may be in other files, or of a kind that only an extension names.
  const looks = { images: [], textures: [], materials: json.materials?.map(() => ({})) ?? [] };
  const shapes = { ...json, ...looks, extensionsUsed: [], extensionsRequired: [] };
  const resources = { [GLB_BUFFER]: new Uint8Array(bytes.subarray(jsonEnd + CHUNK_HEADER_BYTES)) };
  const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  return unlessDamaged(() => io.readJSON({ json: shapes, resources }));
}

async function unlessDamaged<Result>(read: () => Result): Promise<Result> {
  try {
    return await read();
  } catch (cause) {
    throw new Error(`It is damaged (${(cause as Error).message}). Export it again.`, { cause });
  }
}

function isOnlyLookedAt(node: Node): boolean {
  return readName(nameOf(node)).tags.join() === 'look';
}

/** An empty's `-look` would not pass to it, and is refused. */
function holdsSolid(node: Node): boolean {
  return node
    .listChildren()
    .some((child) => (child.getMesh() && !isOnlyLookedAt(child)) || holdsSolid(child));
}

/** Optimizers move a mesh to a nameless child. */
function nameOf(node: Node | null): string {
  return node ? node.getName() || nameOf(node.getParentNode()) : '';
}

/** Lines and points are not solid. */
function cornersOf(node: Node): Vector3[] {
  const refuse = (fault: string): never => {
    throw new Error(`'${nameOf(node)}' ${fault}`);
  };
  const weights = [...node.getWeights(), ...(node.getMesh()?.getWeights() ?? [])];
  if (node.getSkin() || weights.some((weight) => weight !== 0))
    refuse('is bent by bones or shape keys. Apply them, or end its name with -look.');
  return (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
    const [positions, indices] = [primitive.getAttribute('POSITION'), primitive.getIndices()?.getArray()];
    if (primitive.getMode() > Primitive.Mode.TRIANGLES) refuse('has strips or fans. Export plain triangles.');
    if (!positions || primitive.getMode() !== Primitive.Mode.TRIANGLES) return [];
    const count = indices?.length ?? positions.getCount();
    return Array.from({ length: count - (count % 3) }, (_, corner) => {
      const index = indices?.[corner] ?? corner;
      if (index >= positions.getCount()) refuse('is damaged: a triangle names a point that is not there.');
      return new Vector3().fromArray(positions.getElement(index, []));
    });
  });
}
