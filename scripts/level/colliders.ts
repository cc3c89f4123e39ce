// From a node to a shape in the world, in fixed values. It is all arithmetic that IEEE 754 fixes, so machines agree.
import { ONE, type Vector } from '@lockstep-arena/shared';
import type { Level } from '@lockstep-arena/shared/level';
import { Box3, BoxGeometry, Matrix4, Quaternion, Triangle, Vector3 } from 'three';
import { ConvexHull } from 'three/addons/math/ConvexHull.js';
import type { SceneNode } from './read-scene.ts';

/** Beyond it, the engine's floats are coarser than the gap that bodies keep. */
const MAX_REACH = 4096;
const MAX_HULL_POINTS = 1024;
/** The least size of a box, and the furthest that one may be from what is drawn. */
const THINNEST = ONE / 256;

const CUBE = new BoxGeometry().toNonIndexed().attributes.position;
const CUBE_CORNERS = Array.from({ length: CUBE.count }, (_, at) =>
  new Vector3().fromBufferAttribute(CUBE, at),
);

type Solid = Level['solids'][number];

export interface Collider extends Solid {
  /** Its surface, each facing outward. */
  readonly faces: readonly Triangle[];
}

export function poseOf(node: SceneNode, matrix = node.matrix): Solid['pose'] {
  const turn = new Quaternion();
  matrix.decompose(new Vector3(), turn, new Vector3());
  const [qx, qy, qz, qw] = turn.normalize().toArray().map(fixedOf);
  return { ...plain(placeOf(node, new Vector3(), matrix)), qx, qy, qz, qw };
}

/** Without those that have no area. */
export function facesOf(node: SceneNode): Triangle[] {
  const places = (node.corners ?? []).map((corner) => placeOf(node, corner));
  const [second, third] = node.matrix.determinant() < 0 ? [2, 1] : [1, 2];
  return Array.from(
    { length: places.length / 3 },
    (_, face) => new Triangle(places[3 * face], places[3 * face + second], places[3 * face + third]),
  ).filter((face) => face.getArea() > 0);
}

/** One body for them all, as what slides would catch on the seam between two. */
export function meshOf(faces: readonly Triangle[]): Collider {
  const { points, indices } = weld(faces.flatMap(({ a, b, c }) => [a, b, c]));
  const { pose, packed } = centred(points);
  return { pose, shape: { kind: 'mesh', points: packed, triangles: pack(indices) }, faces };
}

/** The bounds along the node's own axes. A scaled parent can slant them, and then only a hull fits. */
export function boxOf(node: SceneNode): Collider {
  const bounds = new Box3().setFromPoints(node.corners ?? []);
  const fromCube = new Matrix4()
    .compose(bounds.getCenter(new Vector3()), new Quaternion(), bounds.getSize(new Vector3()))
    .premultiply(node.matrix);
  const corners = CUBE_CORNERS.map((corner) => placeOf(node, corner, fromCube));
  const asHull = hullAround(node, corners);

  const pose = poseOf(node, fromCube);
  const size = new Vector3().setFromMatrixScale(fromCube).multiplyScalar(ONE).round();
  const [width, height, depth] = size;
  const turn = new Quaternion(pose.qx, pose.qy, pose.qz, pose.qw).normalize();
  // This is how `poseOf` took a mirror.
  if (fromCube.determinant() < 0) size.x = -size.x;
  const fits = CUBE_CORNERS.every(
    (corner, at) =>
      corner.clone().multiply(size).applyQuaternion(turn).add(pose).distanceTo(corners[at]) < THINNEST,
  );
  return fits ? { pose, shape: { kind: 'box', width, height, depth }, faces: asHull.faces } : asHull;
}

export function hullOf(node: SceneNode): Collider {
  const places = (node.corners ?? []).map((corner) => placeOf(node, corner));
  return hullAround(node, places);
}

function hullAround({ node }: SceneNode, places: readonly Vector3[]): Collider {
  const all = weld(places).points;
  if (thicknessOf(all) < THINNEST)
    throw new Error(`'${node}' is flat. A box, hull or sensor must be at least 1/256 thick.`);
  const faces = new ConvexHull()
    .setFromPoints(all)
    .faces.map(({ edge }) => new Triangle(edge.prev.vertex.point, edge.vertex.point, edge.next.vertex.point));
  const { points } = weld(faces.flatMap(({ a, b, c }) => [a, b, c]));
  if (points.length > MAX_HULL_POINTS)
    throw new Error(
      `The hull of '${node}' has ${points.length} corners, and the limit is ${MAX_HULL_POINTS}.`,
    );
  const { pose, packed } = centred(points);
  return { pose, shape: { kind: 'hull', points: packed }, faces };
}

/** Across the plane of three points that lie far apart. */
function thicknessOf(points: readonly Vector3[]): number {
  if (points.length < 4) return 0;
  const furthest = (gapOf: (point: Vector3) => number): Vector3 =>
    points.reduce((best, point) => (gapOf(point) > gapOf(best) ? point : best));
  const a = furthest((point) => point.distanceTo(points[0]));
  const b = furthest((point) => point.distanceTo(a));
  const c = furthest((point) => new Triangle(a, b, point).getArea());
  const normal = new Triangle(a, b, c).getNormal(new Vector3());
  return (
    furthest((point) => point.dot(normal)).dot(normal) - furthest((point) => -point.dot(normal)).dot(normal)
  );
}

function placeOf({ node, matrix: own }: SceneNode, point: Vector3, matrix = own): Vector3 {
  const place = point.clone().applyMatrix4(matrix);
  const reach = Math.max(...place.toArray().map(Math.abs));
  if (Number.isNaN(reach)) throw new Error(`'${node}' is damaged: one of its places is not a number.`);
  if (reach > MAX_REACH)
    throw new Error(
      `'${node}' reaches ${Math.ceil(reach)} units from the origin, and the limit is ${MAX_REACH}.`,
    );
  return place.fromArray(place.toArray().map(fixedOf));
}

/** An exporter repeats a point for each normal and material that it has. */
function weld(places: readonly Vector3[]): { points: Vector3[]; indices: number[] } {
  const points: Vector3[] = [];
  const known = new Map<string, number>();
  const indices = places.map((place) => {
    const key = place.toArray().join();
    const index = known.get(key) ?? points.push(place) - 1;
    known.set(key, index);
    return index;
  });
  return { points, indices };
}

function centred(points: Vector3[]): { pose: Solid['pose']; packed: string } {
  const centre = new Box3().setFromPoints(points).getCenter(new Vector3()).floor();
  const packed = pack(points.flatMap((point) => point.clone().sub(centre).toArray()));
  return { pose: { ...plain(centre), qx: 0, qy: 0, qz: 0, qw: ONE }, packed };
}

function pack(numbers: readonly number[]): string {
  return numbers.map((number, at) => number - (numbers[at - 3] ?? 0)).join();
}

function plain({ x, y, z }: Vector): Vector {
  return { x, y, z };
}

/** Away from zero at a half, so that a mirrored level stays even. Never -0. */
export function fixedOf(amount: number): number {
  return Math.sign(amount) * Math.round(Math.abs(amount) * ONE) + 0;
}
