// Rolls a ball along a line until it meets a mesh. A ray would let the corners of the picture into a wall.
import { Box3, type BufferGeometry, Mesh, type Object3D, Triangle, Vector3 } from 'three';

/** More than from the camera to a corner of its near plane. */
const RADIUS = 0.3;
const SHORTEST_STEP = 0.01;
/** Triangles that are listed together mostly lie together, so one box round each run rules out most of a level. */
const RUN_CORNERS = 3 * 64;

const runBounds = new WeakMap<BufferGeometry, { version: number; boxes: Box3[] }>();

function cornersOfRun({ index, attributes }: BufferGeometry, run: number): Vector3[] {
  const first = run * RUN_CORNERS;
  const length = Math.min(RUN_CORNERS, (index ?? attributes.position).count - first);
  return Array.from({ length }, (_, at) =>
    new Vector3().fromBufferAttribute(attributes.position, index ? index.getX(first + at) : first + at),
  );
}

function runBoundsOf(geometry: BufferGeometry): Box3[] {
  const { position } = geometry.attributes;
  if (!position) return [];
  const { version } = 'data' in position ? position.data : position;
  const known = runBounds.get(geometry);
  if (known?.version === version) return known.boxes;
  const length = Math.ceil((geometry.index ?? position).count / RUN_CORNERS);
  const boxes = Array.from({ length }, (_, run) => new Box3().setFromPoints(cornersOfRun(geometry, run)));
  runBounds.set(geometry, { version, boxes });
  return boxes;
}

/** In world units. Which way a triangle faces does not matter. */
function trianglesIn(box: Box3, { geometry, matrixWorld }: Mesh): Triangle[] {
  const ownBox = box.clone().applyMatrix4(matrixWorld.clone().invert());
  const found: Triangle[] = [];
  const bounds = new Box3();
  for (const [run, runBox] of runBoundsOf(geometry).entries()) {
    const corners = runBox.intersectsBox(ownBox) ? cornersOfRun(geometry, run) : [];
    for (let first = 0; first + 2 < corners.length; first += 3) {
      const three = corners.slice(first, first + 3);
      if (bounds.setFromPoints(three).intersectsBox(ownBox))
        found.push(new Triangle(...three.map((corner) => corner.applyMatrix4(matrixWorld))));
    }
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
