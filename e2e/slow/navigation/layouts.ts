// Kinds of map. Each says whether a cell is a wall.
import type { Random } from '@lockstep-arena/shared';

type Layout = (columns: number, rows: number, random: Random) => (column: number, row: number) => boolean;

export const LAYOUTS: Readonly<Record<string, Layout>> = {
  plain: () => () => false,

  rubble(_columns, _rows, random) {
    const percent = random.between(5, 40);
    return () => random.between(1, 100) <= percent;
  },

  /** A wall across the map, with one way through. A thick one makes that a corridor. */
  gate(columns, rows, random) {
    const [thickness, width] = [random.pick([1, 1, 2, 7]), random.between(1, 3)];
    const [left, top] = [(columns - thickness) >> 1, random.between(0, rows - 1)];
    return (column, row) => column >= left && column < left + thickness && (row < top || row >= top + width);
  },

  /** Cells that meet only at their corners, with a gap or with none. */
  slant(_columns, rows, random) {
    const gap = random.between(-rows, rows);
    return (column, row) => column === row && row !== gap;
  },

  /** Rooms, of which some have no door. */
  rooms(_columns, _rows, random) {
    const size = random.between(3, 7);
    return (column, row) => {
      const [across, along] = [column % size, row % size];
      const mayBeDoor = across + along === size >> 1;
      return (across === 0 || along === 0) && !(mayBeDoor && random.between(1, 3) > 1);
    };
  },

  /** One corridor that winds over the whole map. */
  snake: (columns) => (column, row) => row % 2 === 1 && column !== (row % 4 === 1 ? columns - 1 : 0),

  maze(columns, rows, random) {
    const open = new Set<number>();
    const dig = (column: number, row: number): void => {
      open.add(row * columns + column);
      const ways = [-2, 2].flatMap((step) => [
        [column + step, row],
        [column, row + step],
      ]);
      while (ways.length > 0) {
        const [[x, z]] = ways.splice(random.between(0, ways.length - 1), 1);
        if (x < 0 || x >= columns || z < 0 || z >= rows || open.has(z * columns + x)) continue;
        open.add(((z + row) / 2) * columns + (x + column) / 2);
        dig(x, z);
      }
    };
    dig(0, 0);
    return (column, row) => !open.has(row * columns + column);
  },
};
