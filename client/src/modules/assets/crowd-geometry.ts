// Joins a model's parts into one geometry. A part that moves as a whole is skinned to its own node.
import {
  BufferGeometry,
  Float32BufferAttribute,
  type Material,
  Matrix3,
  Matrix4,
  type MeshStandardMaterial,
  type Object3D,
  SkinnedMesh,
  Texture,
  Vector3,
} from 'three';
import { type ModelMesh, partsOf } from './model.ts';

/** It takes a vertex of the joined geometry to `node.matrixWorld` times `offset`. */
export interface Joint {
  readonly node: Object3D;
  readonly offset: Matrix4;
}

export interface Joined {
  /** It has a group for each material. */
  readonly geometry: BufferGeometry;
  readonly materials: Material[];
  readonly joints: Joint[];
}

const SIZES = { position: 3, normal: 3, uv: 2, uv1: 2, color: 3, tintShare: 1, joints: 4, jointWeights: 4 };
type Columns = Record<keyof typeof SIZES, number[]>;

const NOT_OF_THE_LOOK = ['uuid', 'name', 'color', 'vertexColors', 'userData', 'version', '_listeners'];

/** Colours go into the vertices, so materials that differ in nothing else are drawn as one. */
function lookOf(material: Material): string {
  const entries = Object.entries(material).filter(([key]) => !NOT_OF_THE_LOOK.includes(key));
  return JSON.stringify(entries.map(([key, value]) => [key, value instanceof Texture ? value.uuid : value]));
}

export function joinParts(root: Object3D): Joined {
  root.updateMatrixWorld();
  const looks = new Map<string, ModelMesh[]>();
  for (const part of partsOf(root)) {
    const look = lookOf(part.material);
    looks.set(look, [...(looks.get(look) ?? []), part]);
  }
  const columns = Object.fromEntries(Object.keys(SIZES).map((name) => [name, [] as number[]])) as Columns;
  const joined: Joined = { geometry: new BufferGeometry(), materials: [], joints: [] };
  const corners: number[] = [];
  for (const parts of looks.values()) {
    const start = corners.length;
    for (const part of parts) addPart(part, columns, corners, joined.joints);
    joined.geometry.addGroup(start, corners.length - start, joined.materials.length);
    joined.materials.push(parts[0].material);
  }
  for (const [name, size] of Object.entries(SIZES))
    joined.geometry.setAttribute(name, new Float32BufferAttribute(columns[name as keyof Columns], size));
  joined.geometry.setIndex(corners);
  return joined;
}

function jointsOf(part: ModelMesh): Joint[] {
  if (!(part instanceof SkinnedMesh)) return [{ node: part, offset: new Matrix4() }];
  const { bones, boneInverses } = part.skeleton;
  return bones.map((node, index) => ({
    node,
    offset: boneInverses[index].clone().multiply(part.bindMatrix),
  }));
}

function addPart(part: ModelMesh, columns: Columns, corners: number[], joints: Joint[]): void {
  const { position, normal, uv, uv1, color, skinIndex, skinWeight } = part.geometry.attributes;
  const isSkinned = part instanceof SkinnedMesh;
  const paint = (part.material as MeshStandardMaterial).color.toArray();
  const own = jointsOf(part);
  // Whatever units the file has, vertices are kept in the world's, where the joints' half floats are fine enough.
  const toWorld = own[0].node.matrixWorld.clone().multiply(own[0].offset);
  if (toWorld.determinant() === 0) toWorld.identity();
  const [fromWorld, normalToWorld] = [toWorld.clone().invert(), new Matrix3().getNormalMatrix(toWorld)];
  for (const { offset } of own) offset.multiply(fromWorld);
  const numbers: number[] = [];
  const numberOf = (joint: Joint): number => {
    const known = joints.findIndex(({ node, offset }) => node === joint.node && offset.equals(joint.offset));
    return known >= 0 ? known : joints.push(joint) - 1;
  };

  const first = columns.tintShare.length;
  const vector = new Vector3();
  for (let vertex = 0; vertex < position.count; vertex++) {
    columns.position.push(...vector.fromBufferAttribute(position, vertex).applyMatrix4(toWorld));
    columns.normal.push(
      ...vector.fromBufferAttribute(normal ?? position, vertex).applyNormalMatrix(normalToWorld),
    );
    columns.uv.push(uv?.getX(vertex) ?? 0, uv?.getY(vertex) ?? 0);
    columns.uv1.push(uv1?.getX(vertex) ?? 0, uv1?.getY(vertex) ?? 0);
    columns.color.push(...paint.map((value, channel) => value * (color?.getComponent(vertex, channel) ?? 1)));
    columns.tintShare.push(part.userData.isTinted ? 1 : 0);
    for (let slot = 0; slot < 4; slot++) {
      const weight = isSkinned ? skinWeight.getComponent(vertex, slot) : Number(slot === 0);
      const index = isSkinned ? skinIndex.getComponent(vertex, slot) : 0;
      columns.joints.push(weight > 0 ? (numbers[index] ??= numberOf(own[index])) : 0);
      columns.jointWeights.push(weight);
    }
  }

  const ownCorners = Array.from(part.geometry.index?.array ?? Array(position.count).keys());
  // A mirrored part's triangles would face inward.
  if (toWorld.determinant() < 0) ownCorners.reverse();
  for (const corner of ownCorners) corners.push(first + corner);
}
