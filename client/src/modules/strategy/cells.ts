import type { Spot } from './spot.ts';

/** A board's cells, in world units. They count row by row from the north west. */
export class Cells {
  private readonly size: number;
  private readonly columns: number;
  private readonly rows: number;

  constructor({ width, depth }: { readonly width: number; readonly depth: number }, size: number) {
    if (!(size > 0 && size <= Math.min(width, depth)))
      throw new RangeError(
        `A cellSize of ${size} does not fit the board. Give it in world units, with toFloat().`,
      );
    this.size = size;
    this.columns = Math.round(width / size);
    this.rows = Math.round(depth / size);
  }

  /** A spot off the board belongs to the nearest cell. */
  at({ x, z }: Spot): number {
    const line = (at: number, count: number): number =>
      Math.max(0, Math.min(count - 1, Math.floor(at / this.size + count / 2)));
    return line(z, this.rows) * this.columns + line(x, this.columns);
  }

  centreOf(cell: number): Spot {
    const [column, row] = this.split(cell);
    return { x: (column + 0.5 - this.columns / 2) * this.size, z: (row + 0.5 - this.rows / 2) * this.size };
  }

  around(cell: number, reach: number): number[] {
    const [column, row] = this.split(cell);
    const found: number[] = [];
    for (let z = Math.max(0, row - reach); z <= Math.min(this.rows - 1, row + reach); z++)
      for (let x = Math.max(0, column - reach); x <= Math.min(this.columns - 1, column + reach); x++)
        found.push(z * this.columns + x);
    return found;
  }

  /** Each cell shares a side with the last, so that a wall along it has no gap at a corner. */
  line(from: number, to: number, longest: number): number[] {
    const [[column, row], [lastColumn, lastRow]] = [this.split(from), this.split(to)];
    const [across, down] = [lastColumn - column, lastRow - row];
    const steps = Math.abs(across) + Math.abs(down);
    return Array.from({ length: Math.min(steps + 1, longest) }, (_, step) => {
      const sideways = steps && Math.round((step * Math.abs(across)) / steps);
      return from + Math.sign(across) * sideways + Math.sign(down) * (step - sideways) * this.columns;
    });
  }

  private split(cell: number): [column: number, row: number] {
    return [cell % this.columns, Math.floor(cell / this.columns)];
  }
}
