// One eighth of the map is drawn here, in cells from the centre. Mirrors make the rest, so all corners are alike.
import { fx } from '@lockstep-arena/shared';
import { type Point, TileGrid } from '@lockstep-arena/shared/navigation';

const HALF = 27;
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

/** A square of rock, as the column and row of its middle and its reach in cells. */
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

export const baseOf = (seat: number): Point => toward(seat, 22);
/** Where a side's new units appear. */
export const doorOf = (seat: number): Point => toward(seat, 20);
export const firstRallyOf = (seat: number): Point => toward(seat, 18);
