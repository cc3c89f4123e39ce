import { type Fixed, quotient } from '@lockstep-arena/shared';
import { type Links, NO_REGION } from './links.ts';

// The lengths of a step: 7 to 5 is close to the root of 2.
const STRAIGHT = 5;
const DIAGONAL = 7;
const FAR = 0x3fffffff;
/** How many cells of the way a walker looks along for a short cut. */
const LOOKAHEAD = 16;

/** The way from every cell to one goal. Where the goal is out of reach, it leads to the nearest cell that is not. */
export class FlowField {
  private readonly links: Links;
  private readonly goalColumn: number;
  private readonly goalRow: number;
  private readonly distances: Int32Array;
  /** What `aheadOf` has worked out so far, plus one. */
  private readonly aheads: Int32Array;

  constructor(links: Links, goal: number) {
    const { map } = links;
    this.links = links;
    this.goalColumn = map.columnOf(goal);
    this.goalRow = map.rowOf(goal);
    this.distances = new Int32Array(map.cellCount).fill(FAR);
    this.aheads = new Int32Array(map.cellCount);
    this.spreadFrom(this.findEnds(goal));
  }

  isEnd(cell: number): boolean {
    return this.distances[cell] === 0;
  }

  distanceFrom(cell: number): Fixed {
    return Math.min(FAR, quotient(this.distances[cell] * this.links.map.cellSize, STRAIGHT));
  }

  /** The neighbour that is next on a shortest way, or the cell itself at the end. */
  nextOf(cell: number): number {
    const { distances } = this;
    const { exits, steps } = this.links;
    let best = cell;
    for (let exit = 0; exit < 8; exit++) {
      if (!(exits[cell] & (1 << exit))) continue;
      const next = cell + steps[exit];
      if (distances[next] + (exit < 4 ? STRAIGHT : DIAGONAL) !== distances[cell]) continue;
      if (best === cell || this.squareToGoal(next) < this.squareToGoal(best)) best = next;
    }
    return best;
  }

  /** A cell further along the way that can be seen from this one. Heading for it makes a path straight. */
  aheadOf(cell: number): number {
    return (this.aheads[cell] ||= this.lookAhead(cell) + 1) - 1;
  }

  private lookAhead(cell: number): number {
    const { links } = this;
    const { map } = links;
    let seen = this.nextOf(cell);
    for (let count = 2, next = seen; count <= LOOKAHEAD; count++) {
      next = this.nextOf(next);
      // Only steps 2, 4, 8 and 16 are tried.
      if (count & (count - 1)) continue;
      if (!links.isClear(map.centreX(cell), map.centreZ(cell), map.centreX(next), map.centreZ(next))) break;
      seen = next;
    }
    return seen;
  }

  private squareToGoal(cell: number): number {
    const across = this.links.map.columnOf(cell) - this.goalColumn;
    const along = this.links.map.rowOf(cell) - this.goalRow;
    return across * across + along * along;
  }

  /** The cells of each region that are nearest to the goal. */
  private findEnds(goal: number): number[] {
    const { regions, regionSizes } = this.links;
    const least = new Int32Array(regionSizes.length).fill(FAR);
    const ends = regions[goal] === NO_REGION ? [] : [goal];
    const records: number[] = [];
    for (let cell = 0; cell < regions.length; cell++) {
      if (regions[cell] === NO_REGION || regions[cell] === regions[goal]) continue;
      const square = this.squareToGoal(cell);
      if (square > least[regions[cell]]) continue;
      least[regions[cell]] = square;
      records.push(cell);
    }
    return ends.concat(records.filter((cell) => this.squareToGoal(cell) === least[regions[cell]]));
  }

  /**
   * Dijkstra's search. With only two lengths of step it needs no heap: the cells that were reached by each
   * queue up in order of distance by themselves. A cell joins each queue once at most.
   */
  private spreadFrom(ends: readonly number[]): void {
    const { distances, aheads: diagonals } = this;
    const { exits, steps } = this.links;
    const straights = new Int32Array(distances.length);
    let straightCount = 0;
    let diagonalCount = 0;
    for (const cell of ends) distances[(straights[straightCount++] = cell)] = 0;
    for (let straight = 0, diagonal = 0; straight < straightCount || diagonal < diagonalCount;) {
      const isStraight =
        diagonal === diagonalCount ||
        (straight < straightCount && distances[straights[straight]] < distances[diagonals[diagonal]]);
      const cell = isStraight ? straights[straight++] : diagonals[diagonal++];
      for (let exit = 0; exit < 8; exit++) {
        if (!(exits[cell] & (1 << exit))) continue;
        const next = cell + steps[exit];
        const distance = distances[cell] + (exit < 4 ? STRAIGHT : DIAGONAL);
        if (distance >= distances[next]) continue;
        distances[next] = distance;
        if (exit < 4) straights[straightCount++] = next;
        else diagonals[diagonalCount++] = next;
      }
    }
    // It was only borrowed.
    diagonals.fill(0);
  }
}
