// Rolls a ball along a line until it meets a mesh. A ray would let the corners of the picture into a wall.
import { Box3, Mesh, type Object3D, Triangle, Vector3 } from 'three';

/** More than from the camera to a corner of its near plane. */
const RADIUS = 0.3;
const SHORTEST_STEP = 0.01;

/** In world units. Which way a triangle faces does not matter. */
function trianglesIn(box: Box3, { geometry, matrixWorld }: Mesh): Triangle[] {
  const { index, attributes } = geometry;
  const ownBox = box.clone().applyMatrix4(matrixWorld.clone().invert());
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  if (!geometry.boundingBox?.intersectsBox(ownBox)) return [];
  const found: Triangle[] = [];
  const [corners, bounds] = [[new Vector3(), new Vector3(), new Vector3()], new Box3()];
  for (let first = 0; first + 2 < (index ?? attributes.position).count; first += 3) {
    for (let corner = 0; corner < 3; corner++)
      corners[corner].fromBufferAttribute(
        attributes.position,
        index ? index.getX(first + corner) : first + corner,
      );
    if (bounds.setFromPoints(corners).intersectsBox(ownBox))
      found.push(new Triangle(...corners.map((corner) => corner.clone().applyMatrix4(matrixWorld))));
  }
  // One with no area has no nearest point.
  return found.filter((triangle) => triangle.getArea() > 0);
}

/** The share of the way, from 0 to 1, that is clear of the walls. */
export function clearWay(from: Vector3, to: Vector3, walls: readonly Object3D[]): number {
  const box = new Box3().setFromPoints([from, to]).expandByScalar(RADIUS);
  const triangles: Triangle[] = [];
  for (const wall of walls) {
    wall.updateWorldMatrix(true, true);
    wall.traverse((part) => part instanceof Mesh && triangles.push(...trianglesIn(box, part)));
  }
  const [ball, nearest] = [new Vector3(), new Vector3()];
  function gapAt(share: number): number {
    ball.lerpVectors(from, to, share);
    return triangles.reduce(
      (gap, each) => Math.min(gap, each.closestPointToPoint(ball, nearest).distanceTo(ball)),
      Infinity,
    );
  }
  // A head that is right beside a wall takes a smaller ball, so that the camera can still leave it.
  const radius = Math.max(2 * SHORTEST_STEP, Math.min(RADIUS, gapAt(0) - SHORTEST_STEP));
  const length = from.distanceTo(to);
  for (let share = 0; share < 1;) {
    const room = gapAt(share) - radius;
    if (room < 0) return share;
    share += Math.max(room, SHORTEST_STEP) / length;
  }
  return 1;
}
