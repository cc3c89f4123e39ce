// Path finding on the terrain's cells: a breadth-first search spreads out from the goals,
// and a walker anywhere steps to a neighbour that is nearer.
import { type Fixed, ONE, type Preparation } from '@lockstep-arena/shared';
import { STEP_HEIGHT } from './body.ts';
import type { Pad } from './declaration.ts';
import type { Terrain } from './terrain.ts';

// A cell's links: the neighbours from which it can be entered, and whether a pad lands on it.
const FROM_WEST = 1;
const FROM_EAST = 2;
const FROM_NORTH = 4;
const FROM_SOUTH = 8;
const FROM_PAD = 16;

// A cell's mark: the label of its nearest goal, the links that lead nearer, two flags, and its delay.
const LABEL_MASK = 7;
const LINK_SHIFT = 3;
const REACHED = 1 << 8;
const SETTLED = 1 << 9;
const ONE_DELAY = 1 << 10;

export class Paths {
  private readonly terrain: Terrain;
  private readonly links: Uint8Array;
  private readonly flights: { readonly from: number; readonly to: number }[];
  private readonly marks: Int32Array;
  private readonly queue: Int32Array;
  private queued = 0;

  constructor(terrain: Terrain, pads: readonly Pad[], { buffer }: Preparation) {
    const { width } = terrain;
    this.terrain = terrain;
    this.marks = buffer(width * width);
    // A ring, whose length is a power of two. No cell is in it twice.
    this.queue = buffer(1 << (32 - Math.clz32(width * width - 1)));
    // A pad lies on a corner, and covers the four cells round it.
    this.flights = pads.flatMap(({ x, z, toX, toZ }) =>
      [0, 1, 2, 3].map((corner) => ({
        from: terrain.cellAt(x * ONE - (corner & 1), z * ONE - (corner >> 1)),
        to: terrain.cellAt(toX * ONE, toZ * ONE),
      })),
    );
    this.links = linksOf(terrain, this.flights);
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

  /** The label, from 0 to 7, tells goals apart. A goal on top of cover is reached from beside it. */
  addGoal(cell: number, label = 0): void {
    const { terrain } = this;
    this.reach(cell, label, 0);
    if (terrain.blockIn(cell)?.kind !== 'cover') return;
    for (let side = 0; side < 4; side++) {
      const dx = side === 0 ? -ONE : side === 1 ? ONE : 0;
      const dz = side === 2 ? -ONE : side === 3 ? ONE : 0;
      this.reach(terrain.cellAt(terrain.centreX(cell) + dx, terrain.centreZ(cell) + dz), label, 0);
    }
  }

  /** Marks every cell that leads to a goal. With a `walker` cell, it stops when that one is marked. */
  search(walker?: number): void {
    const { links, marks, queue } = this;
    const { width } = this.terrain;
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
      if (link & FROM_NORTH) this.reach(cell - width, label, FROM_NORTH);
      if (link & FROM_SOUTH) this.reach(cell + width, label, FROM_SOUTH);
      if (link & FROM_PAD)
        for (const { from, to } of this.flights) if (to === cell) this.reach(from, label, 0);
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

/** A walker can go up a step or down any drop. From a pad, the only way on is through the air. */
function linksOf(terrain: Terrain, flights: Paths['flights']): Uint8Array {
  const { width, heights } = terrain;
  const links = new Uint8Array(heights.length);
  const isPad = new Uint8Array(heights.length);
  for (const { from, to } of flights) {
    isPad[from] = 1;
    links[to] = FROM_PAD;
  }
  const canClimb = (from: number, height: Fixed): boolean =>
    !isPad[from] && height <= heights[from] + STEP_HEIGHT;
  for (let cell = 0; cell < links.length; cell++) {
    const column = cell % width;
    if (column > 0 && canClimb(cell - 1, heights[cell])) links[cell] |= FROM_WEST;
    if (column < width - 1 && canClimb(cell + 1, heights[cell])) links[cell] |= FROM_EAST;
    if (cell >= width && canClimb(cell - width, heights[cell])) links[cell] |= FROM_NORTH;
    if (cell + width < links.length && canClimb(cell + width, heights[cell])) links[cell] |= FROM_SOUTH;
  }
  return links;
}
