// Shapes are plain data in fixed values, centred on their row, so that a view can draw them too.
import { type Fixed, ONE, quotient, type Vector } from '@lockstep-arena/shared';
import { Rapier } from './engine.ts';
import { flattened, floatArray, floatOf, floatVector } from './units.ts';
import { sizeOf } from './vectors.ts';

type Points = readonly Readonly<Vector>[];
/** Each is three places in the list of points. */
type Triangles = readonly Readonly<{ a: number; b: number; c: number }>[];
type Heights = readonly Readonly<{ y: Fixed }>[];

export type Shape = Readonly<
  | { kind: 'box'; width: Fixed; height: Fixed; depth: Fixed }
  | { kind: 'ball'; radius: Fixed }
  | { kind: 'capsule' | 'cylinder'; radius: Fixed; height: Fixed }
  | { kind: 'hull'; points: Points }
  | { kind: 'mesh'; points: Points; triangles: Triangles }
  | { kind: 'heightField'; heights: Heights; columns: number; spacing: Fixed }
>;

/** Whole sizes, along x, y and z. */
export function box(width: Fixed, height: Fixed, depth: Fixed): Shape {
  checkSizes('box', width, height, depth);
  return { kind: 'box', width, height, depth };
}

export function ball(radius: Fixed): Shape {
  checkSizes('ball', radius);
  return { kind: 'ball', radius };
}

/** It stands along y. The height includes both round ends. */
export function capsule(radius: Fixed, height: Fixed): Shape {
  checkSizes('capsule', radius, height);
  if (height < 2 * radius) throw new RangeError('capsule(): the height must be at least twice the radius.');
  return { kind: 'capsule', radius, height };
}

/** It stands along y. */
export function cylinder(radius: Fixed, height: Fixed): Shape {
  checkSizes('cylinder', radius, height);
  return { kind: 'cylinder', radius, height };
}

/** The smallest solid without dents that holds the points. */
export function hull(points: Points): Shape {
  if (!spansVolume(points)) throw new RangeError('hull() needs four points that are not in one plane.');
  return { kind: 'hull', points };
}

/** A surface with no inside, for a fixed body. */
export function mesh(points: Points, triangles: Triangles): Shape {
  if (triangles.length === 0) throw new RangeError('mesh() needs at least one triangle.');
  const wrong = triangles.findIndex(({ a, b, c }) => !(points[a] && points[b] && points[c]));
  if (wrong >= 0)
    throw new RangeError(`mesh(): triangle ${wrong} names a point outside 0 to ${points.length - 1}.`);
  return { kind: 'mesh', points, triangles };
}

/** Ground for a fixed body: lines of `columns` heights along x, one line after another along z. */
export function heightField(heights: Heights, columns: number, spacing: Fixed): Shape {
  checkSizes('heightField', spacing);
  if (
    !Number.isInteger(columns) ||
    columns < 2 ||
    heights.length < 2 * columns ||
    heights.length % columns > 0
  )
    throw new RangeError(`heightField(): ${heights.length} heights are not two or more lines of ${columns}.`);
  return { kind: 'heightField', heights, columns, spacing };
}

/** Under this, a size is more likely to be a whole number that lacks its fx(). */
const SMALLEST: Fixed = 0x100;

function checkSizes(name: string, ...sizes: Fixed[]): void {
  if (sizes.every((size) => Number.isInteger(size) && size >= SMALLEST)) return;
  throw new RangeError(`${name}(): each size must be a fixed value of at least 1/256, such as fx(2).`);
}

/** The products outgrow a double, and a flat hull must be told exactly. */
function spansVolume(points: Points): boolean {
  const edges = points.map(({ x, y, z }) => [x - points[0].x, y - points[0].y, z - points[0].z].map(BigInt));
  const isSomething = (parts: bigint[]): boolean => parts.some((part) => part !== 0n);
  const [a, b, c] = edges.find(isSomething) ?? [0n, 0n, 0n];
  const normal = edges.map(([x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x]).find(isSomething);
  return !!normal && edges.some(([x, y, z]) => x * normal[0] + y * normal[1] + z * normal[2] !== 0n);
}

/** In the engine's units: how far a shape reaches from its centre, in all and along each axis, and how thin it is. */
export interface Extents {
  readonly reach: number;
  readonly halves: Vector;
  readonly width: number;
}

export function extentsOf(shape: Shape): Extents {
  const ofBox = (x: Fixed, y: Fixed, z: Fixed): Extents => ({
    halves: floatVector({ x, y, z }, 2 * ONE),
    reach: sizeOf(floatVector({ x, y, z }, 2 * ONE)),
    width: floatOf(Math.min(x, y, z)),
  });
  const spanOf = (parts: Fixed[]): Fixed =>
    2 * parts.reduce((most, part) => Math.max(most, Math.abs(part)), 0);
  switch (shape.kind) {
    case 'box':
      return ofBox(shape.width, shape.height, shape.depth);
    case 'ball':
      return { ...ofBox(2 * shape.radius, 2 * shape.radius, 2 * shape.radius), reach: floatOf(shape.radius) };
    case 'capsule':
    case 'cylinder':
      return ofBox(2 * shape.radius, shape.height, 2 * shape.radius);
    case 'hull':
    case 'mesh': {
      const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) =>
        spanOf(shape.points.map((point) => point[axis])),
      );
      return ofBox(x, y, z);
    }
    case 'heightField': {
      const { heights, columns, spacing } = shape;
      const extents = ofBox(
        columns * spacing,
        spanOf(heights.map(({ y }) => y)),
        quotient(heights.length, columns) * spacing,
      );
      return { ...extents, width: floatOf(spacing) };
    }
  }
}

export function engineShapeOf(shape: Shape): Rapier.Shape {
  const halfOf = (size: Fixed): number => floatOf(size >> 1);
  const flat = (points: Points): Float32Array => floatArray(flattened(points, 'x', 'y', 'z'));
  switch (shape.kind) {
    case 'box':
      return new Rapier.Cuboid(halfOf(shape.width), halfOf(shape.height), halfOf(shape.depth));
    case 'ball':
      return new Rapier.Ball(floatOf(shape.radius));
    case 'capsule':
      return new Rapier.Capsule(halfOf(shape.height - 2 * shape.radius), floatOf(shape.radius));
    case 'cylinder':
      return new Rapier.Cylinder(halfOf(shape.height), floatOf(shape.radius));
    case 'hull':
      return new Rapier.ConvexPolyhedron(flat(shape.points), null);
    case 'mesh':
      return new Rapier.TriMesh(
        flat(shape.points),
        new Uint32Array(flattened(shape.triangles, 'a', 'b', 'c')),
        Rapier.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED,
      );
    case 'heightField':
      return engineHeightField(shape.heights, shape.columns, shape.spacing);
  }
}

function engineHeightField(heights: Heights, columns: number, spacing: Fixed): Rapier.Shape {
  const lines = quotient(heights.length, columns);
  // The engine wants them column by column.
  const byColumn = heights.map((_, at) => heights[(at % lines) * columns + quotient(at, lines)].y);
  const scale = { ...floatVector({ x: (columns - 1) * spacing, y: 0, z: (lines - 1) * spacing }), y: 1 };
  const flags = Rapier.HeightFieldFlags.FIX_INTERNAL_EDGES;
  return new Rapier.Heightfield(lines - 1, columns - 1, floatArray(byColumn), scale, flags);
}
