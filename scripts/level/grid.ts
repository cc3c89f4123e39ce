// A navigation grid: where someone could walk, on the level, from the empty that asks for it.
import { fx, ONE } from '@lockstep-arena/shared';
import type { Level } from '@lockstep-arena/shared/level';
import { TileGrid } from '@lockstep-arena/shared/navigation';
import { Box3, Ray, Triangle, Vector3 } from 'three';
import { fixedOf, poseOf } from './colliders.ts';
import type { SceneNode } from './read-scene.ts';

/** A floor is within this of the empty's height. What is above that and under the headroom is in the way. */
const STEP = fx('0.3');
const HEADROOM = fx('1.8');
/** A wall that ends on a cell's edge, give or take rounding, leaves that cell open. */
const SLACK = ONE / 256;
const DOWN = new Vector3(0, -1, 0);

export function gridOf([empty, second]: readonly SceneNode[], faces: readonly Triangle[]): Level['grid'] {
  if (second)
    throw new Error(`'${empty.node}' and '${second.node}' both ask for a grid, and the limit is 1.`);
  const start = poseOf(empty);
  const isFloor = ({ a, b, c }: Triangle): boolean =>
    Math.min(a.y, b.y, c.y) <= start.y + STEP && Math.max(a.y, b.y, c.y) >= start.y - STEP;
  const floors = faces.filter(isFloor);
  const map = mapAround(empty, floors);

  const isOpen = new Uint8Array(map.cellCount);
  const [ray, hit] = [new Ray(new Vector3(), DOWN), new Vector3()];
  for (const face of floors) {
    for (const cell of cellsUnder(map, face)) {
      ray.origin.set(map.centreX(cell), start.y + STEP, map.centreZ(cell));
      if (ray.intersectTriangle(face.a, face.b, face.c, false, hit) && hit.y >= start.y - STEP)
        isOpen[cell] = 1;
    }
  }
  const half = map.cellSize / 2 - SLACK;
  const room = new Box3();
  for (const face of faces.map(sunk)) {
    for (const cell of cellsUnder(map, face)) {
      room.min.set(map.centreX(cell) - half, start.y + STEP, map.centreZ(cell) - half);
      room.max.set(map.centreX(cell) + half, start.y + HEADROOM, map.centreZ(cell) + half);
      if (isOpen[cell] && room.intersectsTriangle(face)) isOpen[cell] = 0;
    }
  }

  const first = map.cellAt(start.x, start.z);
  if (!isOpen[first])
    throw new Error(
      `'${empty.node}' has nothing to stand on. Put it on clear floor, within 0.3 of its height.`,
    );
  const reached = reachedFrom(first, map, isOpen);
  const cells = Array.from(isOpen, (_, cell) => (reached.has(cell) ? '.' : '#')).join('');
  return { columns: map.columns, rows: map.rows, cellSize: map.cellSize, cells };
}

/** Its cells meet at the origin. */
function mapAround({ node, extras }: SceneNode, floors: readonly Triangle[]): TileGrid {
  const cellSize = fixedOf(Number(extras.cellSize ?? 1));
  const { min, max } = new Box3().setFromPoints([
    new Vector3(),
    ...floors.flatMap(({ a, b, c }) => [a, b, c]),
  ]);
  const linesFor = (reach: number): number => 2 * Math.max(1, Math.ceil((reach - SLACK) / cellSize));
  const [columns, rows] = [Math.max(-min.x, max.x), Math.max(-min.z, max.z)].map(linesFor);
  try {
    return new TileGrid({ columns, rows, cellSize });
  } catch (cause) {
    throw new Error(`'${node}' needs another cellSize, or less floor. ${(cause as Error).message}`, {
      cause,
    });
  }
}

/** Moved a little into its solid, so that a face on the edge between two cells closes the one behind it. */
function sunk(face: Triangle): Triangle {
  const inward = face.getNormal(new Vector3()).multiplyScalar(-2 * SLACK);
  return new Triangle(...[face.a, face.b, face.c].map((corner) => corner.clone().add(inward)));
}

function* cellsUnder(map: TileGrid, { a, b, c }: Triangle): Generator<number> {
  const { min, max } = new Box3().setFromPoints([a, b, c]);
  for (let row = map.rowAt(min.z); row <= map.rowAt(max.z); row++)
    for (let column = map.columnAt(min.x); column <= map.columnAt(max.x); column++)
      yield row * map.columns + column;
}

/** This leaves out the floor inside a thick wall. */
function reachedFrom(first: number, map: TileGrid, isOpen: Uint8Array): Set<number> {
  const reached = new Set([first]);
  for (const cell of reached) {
    for (const next of map.cellsAround(cell, 1)) {
      const sharesEdge = map.rowOf(next) === map.rowOf(cell) || map.columnOf(next) === map.columnOf(cell);
      if (sharesEdge && isOpen[next]) reached.add(next);
    }
  }
  return reached;
}
