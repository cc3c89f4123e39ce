// One eighth of the map is drawn here, in cells from the centre. Mirrors make the rest, so all corners are alike.
import { fx, quotient } from '@lockstep-arena/shared';
import { gapBetween, type Point, TileGrid } from '@lockstep-arena/shared/navigation';

const HALF = 27;
const BASE = 22;
const RALLY = 18;
export const MAP = new TileGrid({ columns: 2 * HALF + 1, rows: 2 * HALF + 1, cellSize: fx(3) });

function cellAt(column: number, row: number): number {
  return (row + HALF) * MAP.columns + column + HALF;
}

function mirrored(column: number, row: number): number[] {
  const cells = [1, -1].flatMap((x) =>
    [1, -1].flatMap((z) => [cellAt(x * column, z * row), cellAt(z * row, x * column)]),
  );
  return [...new Set(cells)];
}

/** Squares of rock, each as the column and row of its middle and its reach in cells. */
// prettier-ignore
const CRAGS = [
  [26, 11, 1], [24, 11, 1], [17, 11, 1], [14, 10, 1], // The ridge round each home, with a pass in it.
  [11, 0, 1], [12, 2, 1], [7, 6, 1], [7, 7, 1], // The middle's screen.
  [27, 0, 2],
];

export const ROCKS = CRAGS.flatMap(([column, row, reach]) =>
  mirrored(column, row).flatMap((cell) => MAP.cellsAround(cell, reach)),
);
export const POST_CELLS = [...mirrored(0, 0), ...mirrored(20, 0), ...mirrored(14, 14)];

/** By seat. The first two face each other across the map. */
const CORNERS = [-1, 1, 1, -1].map((x, seat) => ({ x, z: seat % 2 ? -1 : 1 }));

/** The point that lies so many cells from the centre, toward a seat's corner. */
function toward(seat: number, cells: number): Point {
  return MAP.centreOf(cellAt(CORNERS[seat].x * cells, CORNERS[seat].z * cells));
}

export const baseOf = (seat: number): Point => toward(seat, BASE);
/** Where a side's new units appear. */
export const doorOf = (seat: number): Point => toward(seat, BASE - 2);
export const firstRallyOf = (seat: number): Point => toward(seat, RALLY);

const FIRST_RALLY = MAP.centreOf(cellAt(RALLY, RALLY));
/** The open cells of one quarter of the map, the nearest to its rally point first. */
const MUSTER = MAP.cellsAround(cellAt(14, 14), 13)
  .filter((cell) => !ROCKS.includes(cell) && !MAP.cellsAround(cellAt(BASE, BASE), 1).includes(cell))
  .map((cell) => MAP.centreOf(cell))
  .sort((a, b) => gapBetween(a, FIRST_RALLY) - gapBetween(b, FIRST_RALLY));

/** Where the units stand that a side starts with, nine to a cell. */
export function musterOf(seat: number, index: number): Point {
  const { x, z } = MUSTER[quotient(index, 9)];
  return {
    x: CORNERS[seat].x * (x + fx((index % 3) - 1)),
    z: CORNERS[seat].z * (z + fx((quotient(index, 3) % 3) - 1)),
  };
}
