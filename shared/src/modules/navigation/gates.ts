import type { Links } from './links.ts';

/** A wider gap counts as open ground. */
const WIDEST_GATE = 6;
/** Along the rows, the columns and the two diagonals. */
const AXES = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/**
 * The width in cells of the gate or corridor that a cell lies in, or 0 if it lies in none. A gate has obstacles on
 * both hands, and room before and behind, which tells it from the corner of a room.
 */
export function gateWidthAt(links: Links, cell: number): number {
  let narrowest = 0;
  for (const [x, z] of AXES) {
    const width = 1 + openRun(links, cell, x, z) + openRun(links, cell, -x, -z);
    if (width > (narrowest || WIDEST_GATE)) continue;
    if (openRun(links, cell, -z, x) >= width && openRun(links, cell, z, -x) >= width) narrowest = width;
  }
  return narrowest;
}

/** How many open cells follow this one in a line, counting no further than matters. */
function openRun({ map, isOpen }: Links, cell: number, stepX: number, stepZ: number): number {
  let column = map.columnOf(cell);
  let row = map.rowOf(cell);
  for (let run = 0; run < WIDEST_GATE; run++) {
    column += stepX;
    row += stepZ;
    const isOnMap = column >= 0 && column < map.columns && row >= 0 && row < map.rows;
    if (!isOnMap || !isOpen[row * map.columns + column]) return run;
  }
  return WIDEST_GATE;
}
