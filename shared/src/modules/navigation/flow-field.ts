import { type Fixed, quotient } from '@lockstep-arena/shared';
import { ALL_EXITS, DIAGONAL, EAST, type Links, NO_REGION, NORTH, SOUTH, STRAIGHT, WEST } from './links.ts';

const FAR = 0x3fffffff;
/** A walker looks for a short cut 2, 4, 8 and 16 cells along its way. */
const LOOKS = 4;
/** In place of a count of looks: the goal itself can be seen. */
const IN_SIGHT = LOOKS + 1;
/**
 * By the way into a cell with no obstacle round it: the exits that a shortest way may take next. Any other neighbour
 * is as near by another way. A straight step goes on straight, and a slanting one may also straighten.
 */
const ONWARD = Uint8Array.of(
  ALL_EXITS,
  WEST,
  EAST,
  NORTH,
  SOUTH,
  ...[NORTH | WEST, NORTH | EAST, SOUTH | WEST, SOUTH | EAST].map((sides, corner) => sides | (16 << corner)),
);

// A cell's byte: its exit plus one, which is 0 at an end, and then what `aheadOf` has worked out, plus one.
const EXIT_MASK = 15;
const LOOK_SHIFT = 4;

/** What a search needs only while it runs. One serves every field of a map. */
export class SearchSpace {
  /** For benchmarks. It differs from one player to the next, so no rule may read it. */
  searchCount = 0;
  readonly distances: Int32Array;
  readonly straights: Int32Array;
  readonly diagonals: Int32Array;

  constructor(cellCount: number) {
    this.distances = new Int32Array(cellCount);
    this.straights = new Int32Array(cellCount);
    this.diagonals = new Int32Array(cellCount);
  }
}

/** The way from every cell to one goal. Where the goal is out of reach, it leads to the nearest cell that is not. */
export class FlowField {
  private readonly links: Links;
  private readonly goal: number;
  private readonly ways: Uint8Array;

  constructor(links: Links, goal: number, space: SearchSpace) {
    this.links = links;
    this.goal = goal;
    this.ways = new Uint8Array(links.map.cellCount);
    this.spreadFrom(this.findEnds(), space);
    space.searchCount++;
  }

  isEnd(cell: number): boolean {
    return (this.ways[cell] & EXIT_MASK) === 0;
  }

  /** The neighbour that is next on a shortest way, or the cell itself at the end. */
  nextOf(cell: number): number {
    const way = this.ways[cell] & EXIT_MASK;
    return way === 0 ? cell : cell - this.links.steps[way - 1];
  }

  endOf(start: number): number {
    if (this.links.regions[start] === this.links.regions[this.goal]) return this.goal;
    let cell = start;
    while (!this.isEnd(cell)) cell = this.nextOf(cell);
    return cell;
  }

  distanceFrom(start: number): Fixed {
    let distance = 0;
    for (let cell = start; !this.isEnd(cell); cell = this.nextOf(cell))
      distance += (this.ways[cell] & EXIT_MASK) <= 4 ? STRAIGHT : DIAGONAL;
    return Math.min(FAR, quotient(distance * this.links.map.cellSize, STRAIGHT));
  }

  /** A cell further along the way that can be seen from this one. Heading for it makes a path straight. */
  aheadOf(start: number): number {
    const { ways } = this;
    if (ways[start] >> LOOK_SHIFT === 0) ways[start] |= (this.countClearLooks(start) + 1) << LOOK_SHIFT;
    const looks = (ways[start] >> LOOK_SHIFT) - 1;
    return looks === IN_SIGHT ? this.goal : this.along(start, 1 << looks);
  }

  private countClearLooks(start: number): number {
    const { links, goal } = this;
    const { map, regions } = links;
    const x = map.centreX(start);
    const z = map.centreZ(start);
    if (regions[start] === regions[goal] && links.isClear(x, z, map.centreX(goal), map.centreZ(goal)))
      return IN_SIGHT;
    for (let look = 0, cell = this.nextOf(start); look < LOOKS; look++) {
      cell = this.along(cell, 1 << look);
      if (!links.isClear(x, z, map.centreX(cell), map.centreZ(cell))) return look;
    }
    return LOOKS;
  }

  private along(start: number, steps: number): number {
    let cell = start;
    for (let step = 0; step < steps; step++) cell = this.nextOf(cell);
    return cell;
  }

  /** The cells of each region that are nearest to the goal. */
  private findEnds(): number[] {
    const { goal } = this;
    const { map, regions, regionSizes } = this.links;
    const ends = regions[goal] === NO_REGION ? [] : [goal];
    if (regionSizes.length === ends.length) return ends;
    const { x, z } = map.centreOf(goal);
    const squareOf = (cell: number): number => {
      const dx = map.centreX(cell) - x;
      const dz = map.centreZ(cell) - z;
      return dx * dx + dz * dz;
    };
    const least = regionSizes.map(() => Number.MAX_SAFE_INTEGER);
    const records: number[] = [];
    for (let cell = 0; cell < regions.length; cell++) {
      if (regions[cell] === NO_REGION || regions[cell] === regions[goal]) continue;
      const square = squareOf(cell);
      if (square > least[regions[cell]]) continue;
      least[regions[cell]] = square;
      records.push(cell);
    }
    return ends.concat(records.filter((cell) => squareOf(cell) === least[regions[cell]]));
  }

  /**
   * Dijkstra's search. With only two lengths of step it needs no heap: the cells that were reached by each
   * queue up in order of distance by themselves. A cell joins each queue once at most.
   */
  private spreadFrom(ends: readonly number[], { distances, straights, diagonals }: SearchSpace): void {
    const { ways } = this;
    const { exits, steps } = this.links;
    let straightCount = 0;
    let diagonalCount = 0;
    distances.fill(FAR);
    for (const cell of ends) distances[(straights[straightCount++] = cell)] = 0;
    for (let straight = 0, diagonal = 0; straight < straightCount || diagonal < diagonalCount;) {
      const isStraight =
        diagonal === diagonalCount ||
        (straight < straightCount && distances[straights[straight]] < distances[diagonals[diagonal]]);
      const cell = isStraight ? straights[straight++] : diagonals[diagonal++];
      const here = distances[cell];
      for (
        let open = exits[cell] === ALL_EXITS ? ONWARD[ways[cell]] : exits[cell];
        open !== 0;
        open &= open - 1
      ) {
        const exit = 31 - Math.clz32(open & -open);
        const next = cell + steps[exit];
        const distance = here + (exit < 4 ? STRAIGHT : DIAGONAL);
        if (distance >= distances[next]) continue;
        distances[next] = distance;
        ways[next] = exit + 1;
        if (exit < 4) straights[straightCount++] = next;
        else diagonals[diagonalCount++] = next;
      }
    }
  }
}
