import { clamp, type Fixed, length, ONE, quotient } from '@lockstep-arena/shared';

export interface Point {
  readonly x: Fixed;
  readonly z: Fixed;
}

export interface TileGridOptions {
  readonly columns: number;
  readonly rows: number;
  /** Wider than the widest walker. */
  readonly cellSize: Fixed;
}

/** The least fixed value. */
export const HAIR = ONE >> 16;
const MAX_LINES = 512;
/** The square of any distance on the grid is then exact. */
const MAX_SIDE = 1024 * ONE;

/** Where the cells of a map lie: row by row, centred on x = 0, z = 0. It holds no state, so views share it. */
export class TileGrid {
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: Fixed;
  readonly cellCount: number;
  /** The distance from the centre to the edge, along x and along z. */
  readonly halfWidth: Fixed;
  readonly halfDepth: Fixed;
  /** Finding a cell takes no division. An axis is cut into steps no longer than a cell: these are where each begins. */
  private readonly linesByStep: Int32Array;
  private readonly stepBits: number;

  constructor({ columns, rows, cellSize }: TileGridOptions) {
    if (![columns, rows].every((count) => Number.isInteger(count) && count >= 1 && count <= MAX_LINES))
      throw new RangeError(`A TileGrid has 1 to ${MAX_LINES} columns and rows, not ${columns} by ${rows}.`);
    if (!Number.isInteger(cellSize) || cellSize < ONE >> 4 || cellSize * Math.max(columns, rows) > MAX_SIDE)
      throw new RangeError(
        "A TileGrid's cellSize is a fixed value such as fx(2): at least 1/16, and at most 1,024 units a side in all.",
      );
    this.columns = columns;
    this.rows = rows;
    this.cellSize = cellSize;
    this.cellCount = columns * rows;
    this.halfWidth = (columns * cellSize) >> 1;
    this.halfDepth = (rows * cellSize) >> 1;
    this.stepBits = 31 - Math.clz32(cellSize);
    this.linesByStep = Int32Array.from({ length: 2 * Math.max(columns, rows) }, (_, step) =>
      quotient(step << this.stepBits, cellSize),
    );
  }

  /** A point outside the map belongs to the nearest cell. */
  cellAt(x: Fixed, z: Fixed): number {
    return this.rowAt(z) * this.columns + this.columnAt(x);
  }

  columnAt(x: Fixed): number {
    return this.lineAt(x, this.halfWidth);
  }

  rowAt(z: Fixed): number {
    return this.lineAt(z, this.halfDepth);
  }

  columnOf(cell: number): number {
    return cell % this.columns;
  }

  rowOf(cell: number): number {
    return quotient(cell, this.columns) | 0;
  }

  centreX(cell: number): Fixed {
    return this.columnOf(cell) * this.cellSize + (this.cellSize >> 1) - this.halfWidth;
  }

  centreZ(cell: number): Fixed {
    return this.rowOf(cell) * this.cellSize + (this.cellSize >> 1) - this.halfDepth;
  }

  centreOf(cell: number): Point {
    return { x: this.centreX(cell), z: this.centreZ(cell) };
  }

  /** The square of cells within `reach` cells of this one, row by row, as far as it lies on the map. */
  cellsAround(cell: number, reach: number): number[] {
    const [column, row] = [this.columnOf(cell), this.rowOf(cell)];
    const cells: number[] = [];
    for (let z = Math.max(0, row - reach); z <= Math.min(this.rows - 1, row + reach); z++)
      for (let x = Math.max(0, column - reach); x <= Math.min(this.columns - 1, column + reach); x++)
        cells.push(z * this.columns + x);
    return cells;
  }

  private lineAt(coordinate: Fixed, half: Fixed): number {
    const offset = (clamp(coordinate, -half, half - HAIR) + half) | 0;
    const next = this.linesByStep[offset >> this.stepBits] + 1;
    return next + ((offset - Math.imul(next, this.cellSize)) >> 31);
  }
}

export function gapBetween(a: Point, b: Point): Fixed {
  return length(b.x - a.x, b.z - a.z);
}
