// What objects hold on the GPU. Three.js frees none of it by itself.
import {
  type BufferGeometry,
  type Material,
  type Object3D,
  type ShaderMaterial,
  type Skeleton,
  Texture,
} from 'three';

/** Any number of objects may share one. */
export type Resource = BufferGeometry | Material | Texture;

interface Holder extends Object3D {
  readonly geometry?: BufferGeometry;
  readonly material?: Material | Material[];
  readonly skeleton?: Skeleton;
}

/** Those of an object and all below it. */
export function resourcesOf(root: Object3D): Set<Resource> {
  const found = new Set<Resource>();
  root.traverse(({ geometry, material = [], customDepthMaterial, customDistanceMaterial }: Holder) => {
    if (geometry) found.add(geometry);
    for (const each of [material, customDepthMaterial, customDistanceMaterial].flat()) {
      if (!each || found.has(each)) continue;
      found.add(each);
      const uniforms = Object.values((each as ShaderMaterial).uniforms ?? {}).flatMap(({ value }) => value);
      for (const value of [...Object.values(each), ...uniforms])
        if (value instanceof Texture) found.add(value);
    }
  });
  return found;
}

/** A number that changes when a geometry, a material or its map is swapped. It is cheap enough for each draw. */
export function markOf({ geometry, material, children }: Holder): number {
  let mark = geometry?.id ?? 0;
  if (Array.isArray(material)) for (const each of material) mark = withMaterial(mark, each);
  else if (material) mark = withMaterial(mark, material);
  for (let index = 0; index < children.length; index++) mark = mixed(mark, markOf(children[index]));
  return mark;
}

function withMaterial(mark: number, material: Material): number {
  const { id, map } = material as Material & { id: number; map?: Texture | null };
  return mixed(mixed(mark, id), map?.id ?? -1);
}

/** It stays a small integer throughout, which takes no allocation. */
function mixed(mark: number, id: number): number {
  return (mark * 1009 + id) & 0xfffff;
}

/** Frees what belongs to the objects themselves: bones, the buffers of instances, and shadow maps. */
export function disposeObjects(root: Object3D): void {
  root.traverse((object: Holder) => {
    object.skeleton?.dispose();
    // Other kinds of object free their materials too, and those may be shared.
    if ('isInstancedMesh' in object || 'isBatchedMesh' in object || 'isLight' in object) object.dispose();
  });
}
