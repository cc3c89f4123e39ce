import { type Fixed, quotient } from '@lockstep-arena/shared';
import { gateWidthAt } from './gates.ts';
import { DIAGONAL, type Links, STRAIGHT } from './links.ts';

/** A gate of one cell counts as a way of 240 cells. One twice as wide counts a quarter of that. */
const GATE_TOLL = 240 * STRAIGHT;
const EXIT_BITS = 3;
const EXIT_MASK = 7;
/** No map has this many cells. */
const CELL_RANGE = 1 << 19;

/**
 * The cells round a goal, in the order that a crowd fills them: the nearest first, but those behind a gate only when
 * there is no room on this side. The search goes only as far as it is asked to, and no answer depends on how far that is.
 */
export class Camp {
  readonly centre: number;
  private readonly links: Links;
  /** By cell: its gate's toll plus one, or 0 until that is needed. All camps of a ground share it. */
  private readonly tolls: Uint16Array;
  private readonly order: number[] = [];
  /** For each cell reached: the cost of the way to it, and the exit that ends that way. */
  private readonly ways = new Map<number, number>();
  /** The keys of cells that are reached but not yet in `order`, the least last. */
  private readonly frontier: number[];

  constructor(links: Links, tolls: Uint16Array, centre: number) {
    this.centre = centre;
    this.links = links;
    this.tolls = tolls;
    this.ways.set(centre, 0);
    this.frontier = [centre];
  }

  /** How many cells it remembers. */
  get size(): number {
    return this.ways.size;
  }

  /** The cell that is filled after `rank` others, or undefined if so many cannot be reached. */
  cellAt(rank: number): number | undefined {
    while (this.order.length <= rank && this.frontier.length > 0) this.grow();
    return this.order[rank];
  }

  isAmongFirst(cell: number, count: number): boolean {
    const last = this.cellAt(count - 1);
    return last === undefined ? this.ways.has(cell) : this.keyOf(cell) <= this.keyOf(last);
  }

  /** Whether some part of the cell may be this near to the goal, with no gate between. */
  isWithin(cell: number, distance: Fixed): boolean {
    const { frontier } = this;
    const limit = (quotient(distance * STRAIGHT, this.links.map.cellSize) + DIAGONAL + 1) * CELL_RANGE;
    while (frontier.length > 0 && frontier[frontier.length - 1] < limit) this.grow();
    return this.keyOf(cell) < limit;
  }

  /** The cells from this one, which `cellAt` gave, to the centre. */
  wayFrom(start: number): number[] {
    const way = [start];
    for (let cell = start; cell !== this.centre;)
      way.push((cell -= this.links.steps[this.ways.get(cell)! & EXIT_MASK]));
    return way;
  }

  /** Cells are filled in the order of these. */
  private keyOf(cell: number): number {
    const way = this.ways.get(cell);
    return way === undefined ? Number.MAX_SAFE_INTEGER : (way >> EXIT_BITS) * CELL_RANGE + cell;
  }

  /** One step of Dijkstra's search. */
  private grow(): void {
    const { frontier, ways } = this;
    const { exits, steps, map } = this.links;
    const key = frontier.pop()!;
    const cost = quotient(key, CELL_RANGE);
    const cell = (key - cost * CELL_RANGE) | 0;
    // A shorter way to it has been found since.
    if (key !== this.keyOf(cell)) return;
    this.order.push(cell);
    for (let exit = 0; exit < 8; exit++) {
      if (!(exits[cell] & (1 << exit))) continue;
      const next = cell + steps[exit];
      // A slanting step could slip between the cells of a slanting gate.
      const row = exit < 6 ? -map.columns : map.columns;
      if (exit >= 4 && this.tollAt(cell + row) + this.tollAt(next - row) > 0) continue;
      const nextCost = cost + (exit < 4 ? STRAIGHT : DIAGONAL) + this.tollAt(next);
      const nextKey = nextCost * CELL_RANGE + next;
      if (nextKey >= this.keyOf(next)) continue;
      ways.set(next, (nextCost << EXIT_BITS) | exit);
      frontier.splice(frontier.findLastIndex((other) => other > nextKey) + 1, 0, nextKey);
    }
  }

  private tollAt(cell: number): number {
    if (this.tolls[cell] === 0) {
      const width = gateWidthAt(this.links, cell);
      this.tolls[cell] = 1 + (width && quotient(GATE_TOLL, width * width));
    }
    return this.tolls[cell] - 1;
  }
}
