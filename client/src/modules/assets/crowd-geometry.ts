// Joins a model's meshes into one geometry, as they stand. A part that moves as a whole is skinned to its own node.
import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  InstancedMesh,
  type Material,
  Matrix3,
  Matrix4,
  type Mesh,
  type MeshStandardMaterial,
  type Object3D,
  SkinnedMesh,
  Texture,
  Vector3,
  Vector4,
} from 'three';
import { cornersOf, instancesOf } from './parts.ts';

export type ModelMesh = Mesh<BufferGeometry, Material>;

/** It takes a vertex of the joined geometry to `node.matrixWorld` times `offset`. */
export interface Joint {
  readonly node: Object3D;
  readonly offset: Matrix4;
}

/** One mesh, or one of its instances. */
interface Piece {
  readonly mesh: ModelMesh;
  readonly paint: Vector4;
  /** From the mesh's own space to that of the joined geometry. */
  readonly matrix: Matrix4;
  readonly normalMatrix: Matrix3;
  readonly joints: readonly Joint[];
}

const UV_SETS = ['uv', 'uv1', 'uv2', 'uv3'];
const NOT_OF_THE_LOOK = ['uuid', 'name', 'color', 'vertexColors', 'userData', 'version', '_listeners'];
/** A part that is smaller beside its distance from the origin would lose its shape to rounding. */
const SMALLEST_SHARE = 0.001;

/** Colours go into the vertices, so materials that differ in nothing else are drawn as one. */
function lookOf({ material, geometry }: ModelMesh): string {
  const entries = Object.entries(material).filter(([key]) => !NOT_OF_THE_LOOK.includes(key));
  const values = entries.map(([key, value]) => [key, value instanceof Texture ? value.uuid : value]);
  return JSON.stringify([values, geometry.hasAttribute('tangent')]);
}

export class JoinedMeshes {
  /** It has a group for each look. */
  readonly geometry = new BufferGeometry();
  /** A mesh of each. */
  readonly looks: ModelMesh[] = [];
  readonly joints: Joint[] = [];
  /** Each morph target of each mesh. */
  readonly targets: { readonly weights: readonly number[]; readonly index: number }[] = [];
  /**
   * For each vertex, one texel of its joints, since a GPU may have no attribute to spare. Then three for each target
   * that changes it: place and the target's number, normal, and colour.
   */
  readonly texels: number[] = [];
  private readonly columns: Record<string, number[]> = {};
  private readonly corners: number[] = [];
  private readonly jointNumbers = new Map<string, number>();
  private vertexCount = 0;

  constructor(meshes: readonly ModelMesh[]) {
    const { geometry, columns, corners, looks } = this;
    for (const name of ['position', 'normal', 'color', 'jointWeights', 'traits']) columns[name] = [];
    for (const name of ['tangent', ...UV_SETS])
      if (meshes.some((mesh) => mesh.geometry.hasAttribute(name))) columns[name] = [];
    const lookOfEach = meshes.map(lookOf);
    for (const look of new Set(lookOfEach)) {
      const start = corners.length;
      const alike = meshes.filter((_, index) => lookOfEach[index] === look);
      for (const mesh of alike) this.addMesh(mesh);
      geometry.addGroup(start, corners.length - start, looks.push(alike[0]) - 1);
    }
    for (const [name, values] of Object.entries(columns))
      geometry.setAttribute(name, new Float32BufferAttribute(values, values.length / this.vertexCount || 4));
    geometry.setIndex(corners);
  }

  private addMesh(mesh: ModelMesh): void {
    const { morphTargetInfluences: weights = [] } = mesh;
    const firstTarget = this.targets.length;
    for (const index of weights.keys()) this.targets.push({ weights, index });
    const corners = cornersOf(mesh);
    for (const [index, instance] of instancesOf(mesh).entries()) {
      const piece = pieceOf(mesh, index, instance);
      // A mirrored part's triangles would face inward.
      const order = instance.premultiply(mesh.matrixWorld).determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
      const joinedVertices: number[] = [];
      const jointNumbers: number[] = [];
      const numberOf = (joint: number): number =>
        (jointNumbers[joint] ??= this.numberOf(piece.joints[joint]));
      for (let first = 0; first + 3 <= corners.length; first += 3) {
        for (const vertex of order.map((corner) => corners[first + corner])) {
          if (joinedVertices[vertex] === undefined) {
            joinedVertices[vertex] = this.vertexCount++;
            this.addWeights(mesh, vertex, numberOf);
            this.addVertex(piece, vertex, firstTarget);
          }
          this.corners.push(joinedVertices[vertex]);
        }
      }
    }
  }

  private addVertex({ mesh, paint, matrix, normalMatrix }: Piece, vertex: number, firstTarget: number): void {
    const { columns, texels } = this;
    const { attributes, morphAttributes } = mesh.geometry;
    const read = (attribute?: (typeof attributes)[string]): Vector3 =>
      attribute ? new Vector3().fromBufferAttribute(attribute, vertex) : new Vector3();
    const readColor = (attribute: (typeof attributes)[string] | undefined, usual: number): Vector4 => {
      const channels = [0, 1, 2, 3].map((channel) =>
        attribute && channel < attribute.itemSize ? attribute.getComponent(vertex, channel) : usual,
      );
      return new Vector4().fromArray(channels).multiply(paint);
    };
    const normal = read(attributes.normal).applyMatrix3(normalMatrix);
    const normalLength = normal.length() || 1;
    columns.position.push(...read(attributes.position).applyMatrix4(matrix));
    columns.normal.push(...normal.divideScalar(normalLength));
    columns.color.push(...readColor(attributes.color, 1));
    columns.tangent?.push(
      ...read(attributes.tangent).transformDirection(matrix),
      attributes.tangent?.getW(vertex) ?? 1,
    );
    for (const name of UV_SETS)
      columns[name]?.push(attributes[name]?.getX(vertex) ?? 0, attributes[name]?.getY(vertex) ?? 0);

    const firstTexel = texels.length / 4;
    for (const target of mesh.morphTargetInfluences?.keys() ?? []) {
      const move = read(morphAttributes.position?.[target]).applyMatrix3(
        new Matrix3().setFromMatrix4(matrix),
      );
      const turn = read(morphAttributes.normal?.[target])
        .applyMatrix3(normalMatrix)
        .divideScalar(normalLength);
      const color = readColor(morphAttributes.color?.[target], 0);
      if (move.lengthSq() + turn.lengthSq() + color.lengthSq() > 0)
        texels.push(...move, firstTarget + target, ...turn, 0, ...color);
    }
    const isSkinned = mesh instanceof SkinnedMesh;
    columns.traits.push(Number(mesh.userData.isTinted), Number(isSkinned), firstTexel, texels.length / 4);
  }

  private addWeights(mesh: ModelMesh, vertex: number, numberOf: (joint: number) => number): void {
    const { skinIndex, skinWeight } = mesh.geometry.attributes;
    const isSkinned = mesh instanceof SkinnedMesh;
    for (let slot = 0; slot < 4; slot++) {
      const weight = isSkinned ? skinWeight.getComponent(vertex, slot) : Number(slot === 0);
      this.texels.push(weight > 0 ? numberOf(isSkinned ? skinIndex.getComponent(vertex, slot) : 0) : 0);
      this.columns.jointWeights.push(weight);
    }
  }

  /** Meshes on one skeleton share its joints. */
  private numberOf(joint: Joint): number {
    const key = `${joint.node.id} ${joint.offset.elements}`;
    const number = this.jointNumbers.get(key) ?? this.joints.push(joint) - 1;
    this.jointNumbers.set(key, number);
    return number;
  }
}

function pieceOf(mesh: ModelMesh, index: number, instance: Matrix4): Piece {
  const joints =
    mesh instanceof SkinnedMesh
      ? mesh.skeleton.bones.map((node, bone) => ({
          node,
          offset: mesh.skeleton.boneInverses[bone].clone().multiply(mesh.bindMatrix),
        }))
      : [{ node: mesh, offset: instance.clone() }];
  const matrix = joints[0].node.matrixWorld.clone().multiply(joints[0].offset);
  const size =
    Math.min(...new Vector3().setFromMatrixScale(matrix)) * (mesh.geometry.boundingSphere?.radius ?? 1);
  if (size <= SMALLEST_SHARE * new Vector3().setFromMatrixPosition(matrix).length()) matrix.identity();
  const inverse = matrix.clone().invert();
  for (const { offset } of joints) offset.multiply(inverse);

  const { r, g, b } = (mesh.material as MeshStandardMaterial).color;
  const paint = new Vector4(r, g, b, 1);
  if (mesh instanceof InstancedMesh && mesh.instanceColor)
    paint.multiply(new Vector4(...new Color().fromBufferAttribute(mesh.instanceColor, index), 1));
  return { mesh, paint, matrix, normalMatrix: new Matrix3().getNormalMatrix(matrix), joints };
}
