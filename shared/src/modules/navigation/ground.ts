import { clamp, type Fixed, quotient } from '@lockstep-arena/shared';
import { Camp } from './camp.ts';
import { FlowField, SearchSpace } from './flow-field.ts';
import { EAST, Links, NORTH, SOUTH, WEST } from './links.ts';
import { narrowsOf } from './narrows.ts';
import { gapBetween, type Point, type TileGrid } from './tile-grid.ts';
import type { Walker } from './walker.ts';

// Together, these keep the caches under 2 MB on a map of up to 128 by 128 cells.
const FIELD_BYTES = 1_150_000;
/** What a field takes beside its byte for each cell. */
const BYTES_A_FIELD = 400;
const FEWEST_FIELDS = 32;
/** In all camps and narrows. */
const MOST_LISTED_CELLS = 8000;

/**
 * One layout of obstacles, and all that follows from it. It never changes: other tiles make another Ground.
 * So whatever it remembers is a pure function of the tiles, and a late joiner works out the same.
 */
export class Ground {
  readonly map: TileGrid;
  readonly links: Links;
  readonly space: SearchSpace;
  /** By goal cell, the one used longest ago first. */
  private readonly fields = new Map<number, FlowField>();
  /** By the cell at the centre. */
  private readonly camps = new Map<number, Camp>();
  /** By the pair of cells that a way joins. */
  private readonly narrows = new Map<number, Set<number>>();
  private readonly tolls: Uint16Array;

  constructor(map: TileGrid, isOpen: Uint8Array, space = new SearchSpace(map.cellCount)) {
    this.map = map;
    this.space = space;
    this.links = new Links(map, isOpen);
    this.tolls = new Uint16Array(map.cellCount);
  }

  isOpenAt({ x, z }: Point): boolean {
    return this.links.isOpen[this.map.cellAt(x, z)] === 1;
  }

  /** True if no obstacle lies between. Those that the two ends are in do not count, so a tower can see out. */
  canSee(from: Point, to: Point): boolean {
    return this.links.isClear(from.x, from.z, to.x, to.z);
  }

  canReach(from: Point, to: Point): boolean {
    const { map, links } = this;
    return (
      this.isOpenAt(from) &&
      links.regions[map.cellAt(from.x, from.z)] === links.regions[map.cellAt(to.x, to.z)]
    );
  }

  /** Whether there would still be a way with an obstacle on that cell. Only a new pair of ends costs a search. */
  canReachAround(cell: number, from: Point, to: Point): boolean {
    if (!this.canReach(from, to)) return false;
    const { map, narrows } = this;
    const [start, goal] = [map.cellAt(from.x, from.z), map.cellAt(to.x, to.z)];
    const pair = start * map.cellCount + goal;
    const cells = narrows.get(pair) ?? narrowsOf(this.links, this.fieldTo(goal), start);
    narrows.set(pair, cells);
    return !cells.has(cell);
  }

  /** The ground as it would be with one more obstacle. It reads the whole map. */
  withObstacle(cell: number): Ground {
    return new Ground(this.map, this.links.isOpen.slice().fill(0, cell, cell + 1), this.space);
  }

  /** How far it is on foot, from cell to cell, to the goal or as near as one can get. A new goal costs a search. */
  walkingDistance(from: Point, goal: Point): Fixed {
    const { map } = this;
    const start = this.nearestOpen(from);
    return this.fieldTo(map.cellAt(goal.x, goal.z)).distanceFrom(map.cellAt(start.x, start.z));
  }

  /**
   * The point itself if it is open, or else one in the nearest open cell: by choice one that shares a side with its own,
   * and then one in the largest open space, so that a new wall puts nobody through an old one, or into a pocket.
   */
  nearestOpen(point: Point): Point {
    const { map } = this;
    const { isOpen, regions, regionSizes } = this.links;
    const own = map.cellAt(point.x, point.z);
    if (isOpen[own] || regionSizes.length === 0) return point;
    for (let steps = 1; ; steps++) {
      const choices = cellsAtSteps(map, own, steps)
        .filter((cell) => isOpen[cell])
        .map((cell) => ({ cell, room: regionSizes[regions[cell]], at: this.nearestIn(cell, point) }))
        .sort(
          (a, b) => b.room - a.room || gapBetween(a.at, point) - gapBetween(b.at, point) || a.cell - b.cell,
        );
      if (choices.length > 0) return choices[0].at;
    }
  }

  /** The nearest that a walker's body can get to its goal, in the last cell of its way. */
  stopIn(cell: number, { goalX, goalZ, radius }: Walker): Point {
    const { map } = this;
    const x = map.centreX(cell);
    const z = map.centreZ(cell);
    const exits = this.links.exits[cell];
    const open = (map.cellSize >> 1) - 1;
    const shut = Math.max(0, open - radius);
    return {
      x: clamp(goalX, x - (exits & WEST ? open : shut), x + (exits & EAST ? open : shut)),
      z: clamp(goalZ, z - (exits & NORTH ? open : shut), z + (exits & SOUTH ? open : shut)),
    };
  }

  /** How many cells can be reached from an open one. */
  roomAt(cell: number): number {
    return this.links.regionSizes[this.links.regions[cell]];
  }

  fieldTo(goalCell: number): FlowField {
    const { fields } = this;
    const field = fields.get(goalCell) ?? new FlowField(this.links, goalCell, this.space);
    fields.delete(goalCell);
    if (fields.size >= Math.max(FEWEST_FIELDS, quotient(FIELD_BYTES, this.map.cellCount + BYTES_A_FIELD)))
      fields.delete(fields.keys().next().value as number);
    fields.set(goalCell, field);
    return field;
  }

  campAt(centre: number): Camp {
    let camp = this.camps.get(centre);
    if (!camp) this.camps.set(centre, (camp = new Camp(this.links, this.tolls, centre)));
    return camp;
  }

  /** Forgets the camps and narrows if they have grown too many. */
  tidy(): void {
    const { camps, narrows } = this;
    let cells = 0;
    // An entry itself takes about as much as ten cells.
    for (const lists of [camps, narrows]) for (const { size } of lists.values()) cells += size + 10;
    if (cells <= Math.max(MOST_LISTED_CELLS, this.map.cellCount >> 1)) return;
    camps.clear();
    narrows.clear();
  }

  private nearestIn(cell: number, { x, z }: Point): Point {
    const { map } = this;
    const reach = (map.cellSize >> 1) - 1;
    const [centreX, centreZ] = [map.centreX(cell), map.centreZ(cell)];
    return { x: clamp(x, centreX - reach, centreX + reach), z: clamp(z, centreZ - reach, centreZ + reach) };
  }
}

/** The diamond of cells that lie so many straight steps away. */
function cellsAtSteps(map: TileGrid, cell: number, steps: number): number[] {
  const cells: number[] = [];
  for (let across = -steps; across <= steps; across++) {
    const column = map.columnOf(cell) + across;
    const along = steps - Math.abs(across);
    for (const row of new Set([map.rowOf(cell) - along, map.rowOf(cell) + along]))
      if (column >= 0 && column < map.columns && row >= 0 && row < map.rows)
        cells.push(row * map.columns + column);
  }
  return cells;
}
