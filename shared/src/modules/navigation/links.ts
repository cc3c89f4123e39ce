import type { Fixed } from '@lockstep-arena/shared';
import type { TileGrid } from './tile-grid.ts';

// A cell's exits are a mask. The four diagonals follow these, in the order of `steps`.
export const WEST = 1;
export const EAST = 2;
export const NORTH = 4;
export const SOUTH = 8;
export const ALL_EXITS = 255;
export const NO_REGION = -1;
// The lengths of a step: 7 to 5 is close to the root of 2.
export const STRAIGHT = 5;
export const DIAGONAL = 7;

/** Which cells lead to which. No step cuts the corner of an obstacle. */
export class Links {
  readonly map: TileGrid;
  readonly isOpen: Uint8Array;
  readonly exits: Uint8Array;
  /** What each exit adds to a cell's number. */
  readonly steps: Int32Array;
  /** Cells that can reach each other are in one region. */
  readonly regions: Int32Array;
  readonly regionSizes: number[] = [];

  constructor(map: TileGrid, isOpen: Uint8Array) {
    const { columns, cellCount } = map;
    this.map = map;
    this.isOpen = isOpen;
    this.steps = Int32Array.of(
      -1,
      1,
      -columns,
      columns,
      -columns - 1,
      -columns + 1,
      columns - 1,
      columns + 1,
    );
    this.exits = new Uint8Array(cellCount);
    this.regions = new Int32Array(cellCount).fill(NO_REGION);
    for (let cell = 0; cell < cellCount; cell++) if (isOpen[cell]) this.exits[cell] = this.exitsOf(cell);
    const queue = new Int32Array(cellCount);
    for (let cell = 0; cell < cellCount; cell++)
      if (isOpen[cell] && this.regions[cell] === NO_REGION) this.flood(cell, queue);
  }

  /** Follows a line cell by cell, for at most `cells` of them. The cells of its two ends do not count. */
  isClear(fromX: Fixed, fromZ: Fixed, toX: Fixed, toZ: Fixed, cells = this.isOpen.length): boolean {
    const { map, isOpen } = this;
    const { cellSize, columns } = map;
    const column = map.columnAt(fromX);
    const row = map.rowAt(fromZ);
    let columnsLeft = Math.abs(map.columnAt(toX) - column);
    let rowsLeft = Math.abs(map.rowAt(toZ) - row);
    if (columnsLeft + rowsLeft <= 1) return true;
    const spanX = Math.abs(toX - fromX);
    const spanZ = Math.abs(toZ - fromZ);
    const stepX = toX < fromX ? -1 : 1;
    const stepZ = toZ < fromZ ? -1 : 1;
    const half = cellSize >> 1;
    let cell = row * columns + column;
    // Below zero when the line meets the next column before the next row.
    let lead =
      ((column * cellSize + half - map.halfWidth - fromX) * stepX + half) * spanZ -
      ((row * cellSize + half - map.halfDepth - fromZ) * stepZ + half) * spanX;
    for (let left = Math.min(cells, columnsLeft + rowsLeft - 1); left > 0; left--) {
      // Through a very corner, the cells on both sides count.
      if (lead === 0 && columnsLeft > 0 && rowsLeft > 0 && !isOpen[cell + stepX]) return false;
      if (rowsLeft === 0 || (lead < 0 && columnsLeft > 0)) {
        cell += stepX;
        lead += cellSize * spanZ;
        columnsLeft--;
      } else {
        cell += stepZ * columns;
        lead -= cellSize * spanX;
        rowsLeft--;
      }
      if (!isOpen[cell]) return false;
    }
    return true;
  }

  private exitsOf(cell: number): number {
    const { isOpen } = this;
    const { columns, cellCount } = this.map;
    const column = cell % columns;
    const west = column > 0 ? isOpen[cell - 1] : 0;
    const east = column < columns - 1 ? isOpen[cell + 1] : 0;
    const north = cell >= columns ? isOpen[cell - columns] : 0;
    const south = cell + columns < cellCount ? isOpen[cell + columns] : 0;
    return (
      (west * WEST) |
      (east * EAST) |
      (north * NORTH) |
      (south * SOUTH) |
      ((north && west && isOpen[cell - columns - 1]) << 4) |
      ((north && east && isOpen[cell - columns + 1]) << 5) |
      ((south && west && isOpen[cell + columns - 1]) << 6) |
      ((south && east && isOpen[cell + columns + 1]) << 7)
    );
  }

  private flood(first: number, queue: Int32Array): void {
    const { regions, exits, steps } = this;
    const region = this.regionSizes.length;
    let size = 0;
    regions[(queue[size++] = first)] = region;
    for (let next = 0; next < size; next++) {
      for (let exit = 0; exit < 4; exit++) {
        const cell = queue[next] + steps[exit];
        if (exits[queue[next]] & (1 << exit) && regions[cell] === NO_REGION)
          regions[(queue[size++] = cell)] = region;
      }
    }
    this.regionSizes.push(size);
  }
}
