import { type BufferGeometry, Mesh, Raycaster, type Vector3 } from 'three';
import type { Spot } from './spot.ts';

/** Something tall, such as a tower. Its `shape` stands on the origin, and is not turned. */
export interface Standing extends Spot {
  readonly shape: BufferGeometry;
}

const raycaster = new Raycaster();
const mesh = new Mesh();

/** The nearest thing that hides a point of the ground from the eye. */
export function hiding(ground: Vector3, eye: Vector3, things: Iterable<Standing>): Standing | undefined {
  let nearest: Standing | undefined;
  raycaster.set(eye, ground.clone().sub(eye).normalize());
  raycaster.far = Infinity;
  for (const thing of things) {
    mesh.geometry = thing.shape;
    mesh.matrixWorld.makeTranslation(thing.x, 0, thing.z);
    const [hit] = raycaster.intersectObject(mesh);
    if (!hit) continue;
    nearest = thing;
    raycaster.far = hit.distance;
  }
  return nearest;
}
