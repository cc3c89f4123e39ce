import type { NetFigures } from './net-meter.ts';

export const COLUMN_MS = 40;
/** In columns, each a pixel wide. */
export const GRAPH_WIDTH = 240;
/** A slow display skips columns. After a longer gap, as in a hidden tab, nobody knows what happened. */
const LONGEST_GAP_MS = 500;

export type Column = Pick<NetFigures, 'bufferMs' | 'playbackSpeed' | 'roundTripMs'>;

/** The last few seconds of a connection, kept whether or not anyone is looking. */
export class NetHistory {
  /** Oldest first. Undefined where nothing was measured. */
  readonly columns: (Column | undefined)[];
  private newestColumn = -Infinity;

  constructor(length: number) {
    this.columns = Array.from({ length });
  }

  /** Returns false if no new column is due yet. */
  add(nowMs: number, meter: { readonly figures: Column }): boolean {
    const { columns } = this;
    const column = Math.floor(nowMs / COLUMN_MS);
    const count = Math.min(column - this.newestColumn, columns.length);
    if (count <= 0) return false;
    const between = count * COLUMN_MS > LONGEST_GAP_MS ? undefined : columns.at(-1);
    columns.copyWithin(0, count).fill(between, -count);
    columns[columns.length - 1] = meter.figures;
    this.newestColumn = column;
    return true;
  }
}
