// A breadth-first search spreads out from several goals at once, and a walker anywhere steps to a neighbour that is nearer.
import type { Preparation } from '@lockstep-arena/shared';
import type { TileGrid } from './tile-grid.ts';

/** A one-way move between any two cells, such as a launch pad's or a teleporter's. */
export interface Jump {
  readonly from: number;
  readonly to: number;
}

export interface GoalSearchOptions {
  readonly map: Pick<TileGrid, 'columns' | 'cellCount'>;
  /** Asked once, in each direction, of every two cells that share a side. */
  canStep(from: number, to: number): boolean;
  /** From the start of a jump, there is no other way on. */
  readonly jumps?: readonly Jump[];
}

// A cell's links: the neighbours from which it can be entered, and whether a jump lands on it.
const FROM_WEST = 1;
const FROM_EAST = 2;
const FROM_NORTH = 4;
const FROM_SOUTH = 8;
const FROM_JUMP = 16;

// A cell's mark: the label of its nearest goal, the links that lead nearer, two flags, and its delay.
const LABEL_MASK = 7;
const LINK_SHIFT = 3;
const REACHED = 1 << 8;
const SETTLED = 1 << 9;
const ONE_DELAY = 1 << 10;

/** The way to the nearest of several goals, on ground that has one-way steps and does not change. */
export class GoalSearch {
  private readonly columns: number;
  private readonly links: Uint8Array;
  private readonly jumps: readonly Jump[];
  private readonly marks: Int32Array;
  private readonly queue: Int32Array;
  private queued = 0;

  constructor({ buffer }: Pick<Preparation, 'buffer'>, options: GoalSearchOptions) {
    const { columns, cellCount } = options.map;
    this.columns = columns;
    this.jumps = options.jumps ?? [];
    this.links = linksOf(options);
    this.marks = buffer(cellCount);
    // A ring, whose length is a power of two. No cell is in it twice.
    this.queue = buffer(1 << (32 - Math.clz32(cellCount - 1)));
  }

  /** Forgets the last search. */
  clear(): void {
    this.marks.fill(0);
    this.queued = 0;
  }

  /** Makes a cell count as one step longer. Call it before any `addGoal`. */
  addDelay(cell: number): void {
    this.marks[cell] += ONE_DELAY;
  }

  /** The label, from 0 to 7, tells goals apart. */
  addGoal(cell: number, label = 0): void {
    if ((label & LABEL_MASK) !== label) throw new RangeError(`A goal's label is from 0 to 7, not ${label}.`);
    this.reach(cell, label, 0);
  }

  /** Marks every cell that leads to a goal. With a `walker` cell, it stops when that one is marked. */
  search(walker?: number): void {
    const { links, marks, queue, columns } = this;
    for (let next = 0; next < this.queued; next++) {
      const cell = queue[next & (queue.length - 1)];
      if (cell === walker) return;
      marks[cell] |= SETTLED;
      if (marks[cell] >= ONE_DELAY) {
        marks[cell] -= ONE_DELAY;
        this.enqueue(cell);
        continue;
      }
      const link = links[cell];
      const label = marks[cell] & LABEL_MASK;
      if (link & FROM_WEST) this.reach(cell - 1, label, FROM_WEST);
      if (link & FROM_EAST) this.reach(cell + 1, label, FROM_EAST);
      if (link & FROM_NORTH) this.reach(cell - columns, label, FROM_NORTH);
      if (link & FROM_SOUTH) this.reach(cell + columns, label, FROM_SOUTH);
      if (link & FROM_JUMP)
        for (const { from, to } of this.jumps) if (to === cell) this.reach(from, label, 0);
    }
  }

  leadsToGoal(cell: number): boolean {
    return (this.marks[cell] & REACHED) !== 0;
  }

  /** The label of the nearest goal; 0 if none can be reached. */
  goalOf(cell: number): number {
    return this.marks[cell] & LABEL_MASK;
  }

  /** 1 if a step east leads nearer, -1 if a step west does, and otherwise 0. */
  stepX(cell: number): number {
    const ways = this.marks[cell] >> LINK_SHIFT;
    return ways & FROM_WEST ? 1 : ways & FROM_EAST ? -1 : 0;
  }

  /** The same for south and north. */
  stepZ(cell: number): number {
    const ways = this.marks[cell] >> LINK_SHIFT;
    return ways & FROM_NORTH ? 1 : ways & FROM_SOUTH ? -1 : 0;
  }

  /** A cell may lead on to one neighbour on each axis: the first that reaches it before it is settled. */
  private reach(cell: number, label: number, link: number): void {
    const mark = this.marks[cell];
    const axis = link & (FROM_WEST | FROM_EAST) ? FROM_WEST | FROM_EAST : FROM_NORTH | FROM_SOUTH;
    if (mark & (SETTLED | (axis << LINK_SHIFT))) return;
    this.marks[cell] = mark | REACHED | (link << LINK_SHIFT) | (mark & REACHED ? 0 : label);
    if (!(mark & REACHED)) this.enqueue(cell);
  }

  private enqueue(cell: number): void {
    this.queue[this.queued++ & (this.queue.length - 1)] = cell;
  }
}

function linksOf({ map: { columns, cellCount }, canStep, jumps = [] }: GoalSearchOptions): Uint8Array {
  const links = new Uint8Array(cellCount);
  const startsJump = new Uint8Array(cellCount);
  for (const { from, to } of jumps) {
    startsJump[from] = 1;
    links[to] = FROM_JUMP;
  }
  const leads = (from: number, to: number): boolean => !startsJump[from] && canStep(from, to);
  for (let cell = 0; cell < cellCount; cell++) {
    const column = cell % columns;
    if (column > 0 && leads(cell - 1, cell)) links[cell] |= FROM_WEST;
    if (column < columns - 1 && leads(cell + 1, cell)) links[cell] |= FROM_EAST;
    if (cell >= columns && leads(cell - columns, cell)) links[cell] |= FROM_NORTH;
    if (cell + columns < cellCount && leads(cell + columns, cell)) links[cell] |= FROM_SOUTH;
  }
  return links;
}
