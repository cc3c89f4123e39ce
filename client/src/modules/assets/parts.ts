// What a loaded model is made of.
import {
  Box3,
  type BufferGeometry,
  DirectionalLight,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  type Object3D,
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
  root.traverseVisible((node) => 'geometry' in node && parts.push(node as Part));
  return parts;
}

/** It has bones and lights of its own, and shares the rest. */
export function copyOf(root: Object3D): Object3D {
  const copy = clone(root);
  copy.traverse((node) => {
    // The loader aims a light at its first child. A copied light aims at something outside the model.
    if (node instanceof SpotLight || node instanceof DirectionalLight) node.target = node.children[0];
  });
  return copy;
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
