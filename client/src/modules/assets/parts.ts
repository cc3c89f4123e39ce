// What a loaded model is made of.
import {
  Box3,
  type BufferGeometry,
  DirectionalLight,
  InstancedMesh,
  type Intersection,
  type Material,
  Matrix4,
  Mesh,
  type Object3D,
  type Raycaster,
  type Skeleton,
  SkinnedMesh,
  Sphere,
  SpotLight,
  Texture,
  Vector3,
} from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

/** A mesh, lines or points. The loader gives each one material. */
export type Part = Object3D & { geometry: BufferGeometry; material: Material };

/** The parts that show. */
export function partsOf(root: Object3D): Part[] {
  const parts: Part[] = [];
  root.traverseVisible((node) => 'geometry' in node && node.layers.mask !== 0 && parts.push(node as Part));
  return parts;
}

/** It has bones and lights of its own, and shares the rest. */
export function copyOf(root: Object3D): Object3D {
  const copy = clone(root);
  const skeletons = new Map<Matrix4[], Skeleton>();
  copy.traverse((node) => {
    if (node instanceof SkinnedMesh) {
      // Each part was given a skeleton of its own, which is a texture to upload at each draw.
      node.skeleton = skeletons.get(node.skeleton.boneInverses) ?? node.skeleton;
      skeletons.set(node.skeleton.boneInverses, node.skeleton);
      node.raycast = raycastAsPosed;
    }
    // The loader aims a light at its first child. A copied light aims at something outside the model.
    if (node instanceof SpotLight || node instanceof DirectionalLight) node.target = node.children[0];
  });
  return copy;
}

/** Three.js measures a skinned mesh once, so a ray would miss it wherever a clip then takes it. */
function raycastAsPosed(this: SkinnedMesh, raycaster: Raycaster, hits: Intersection[]): void {
  const { geometry, skeleton, bindMatrixInverse, boundingBox, boundingSphere } = this;
  const [reach, ball, matrix] = [new Sphere(), new Sphere(), new Matrix4()];
  if (!geometry.boundingSphere) geometry.computeBoundingSphere();
  // A vertex lies among the places to which its bones would each take it.
  for (const [index, bone] of skeleton.bones.entries()) {
    matrix.multiplyMatrices(bindMatrixInverse, bone.matrixWorld).multiply(skeleton.boneInverses[index]);
    reach.union(ball.copy(geometry.boundingSphere as Sphere).applyMatrix4(matrix));
  }
  Object.assign(this, { boundingBox: null, boundingSphere: reach });
  SkinnedMesh.prototype.raycast.call(this, raycaster, hits);
  Object.assign(this, { boundingBox, boundingSphere });
}

/** The vertex at each corner, in order. Parts may share one list of vertices, and each use only some. */
export function cornersOf({ geometry }: Part): number[] {
  return Array.from(geometry.index?.array ?? Array(geometry.attributes.position.count).keys());
}

/** Where a part is drawn, within its node. */
export function instancesOf(part: Part): Matrix4[] {
  if (!(part instanceof InstancedMesh)) return [new Matrix4()];
  return Array.from({ length: part.count }, (_, index) => part.getMatrixAt(index, new Matrix4()));
}

/** Of what shows, with its bones and morph targets as they stand. */
export function boundsOf(root: Object3D): Box3 {
  const [bounds, point] = [new Box3(), new Vector3()];
  root.updateMatrixWorld();
  for (const part of partsOf(root)) {
    const vertices = new Set(cornersOf(part));
    for (const matrix of instancesOf(part)) {
      // A part is often kept out of sight by a scale of 0, until a clip needs it.
      if (matrix.premultiply(part.matrixWorld).getMaxScaleOnAxis() === 0) continue;
      for (const vertex of vertices) {
        if (part instanceof Mesh) part.getVertexPosition(vertex, point);
        else point.fromBufferAttribute(part.geometry.attributes.position, vertex);
        bounds.expandByPoint(point.applyMatrix4(matrix));
      }
    }
  }
  return bounds;
}

export function texturesOf({ material }: Part): Texture[] {
  return Object.values(material).filter((value) => value instanceof Texture);
}

/** Frees GPU memory. What is drawn again is uploaded again. */
export function disposeOf(root: Object3D): void {
  for (const part of partsOf(root))
    for (const resource of [part.geometry, part.material, ...texturesOf(part)]) resource.dispose();
}
