import { type Material, type Mesh, type Object3D, type SkinnedMesh, Texture } from 'three';

function disposeMaterial(material: Material): void {
  for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
  material.dispose();
}

/** Frees the GPU memory of an object and all below it. Three.js uploads again whatever is still in use. */
export function disposeTree(root: Object3D): void {
  root.traverse((object) => {
    const { geometry, material, skeleton } = object as Partial<Mesh & SkinnedMesh>;
    geometry?.dispose();
    skeleton?.dispose();
    for (const each of [material ?? []].flat()) disposeMaterial(each);
  });
}
