import { clamp, type Fixed, quotient } from '@lockstep-arena/shared';
import { FlowField } from './flow-field.ts';
import { Links } from './links.ts';
import { narrowsOf } from './narrows.ts';
import { gapBetween, type Point, type TileGrid } from './tile-grid.ts';

/** The flow fields that are kept have this many cells in all, which is under 2 MB. */
const CACHED_CELLS = 240_000;
const FEWEST_CACHED = 16;
const MOST_NARROWS = 64;

/**
 * One layout of obstacles, and all that follows from it. It never changes: other tiles make another Ground.
 * So whatever it remembers is a pure function of the tiles, and a late joiner works out the same.
 */
export class Ground {
  readonly map: TileGrid;
  readonly links: Links;
  /** By goal cell, the one used longest ago first. */
  private readonly fields = new Map<number, FlowField>();
  /** By the pair of cells that a way joins. */
  private readonly narrows = new Map<number, Set<number>>();

  constructor(map: TileGrid, isOpen: Uint8Array) {
    this.map = map;
    this.links = new Links(map, isOpen);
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
    if (narrows.size >= MOST_NARROWS && !narrows.has(pair)) narrows.clear();
    const cells = narrows.get(pair) ?? narrowsOf(this.links, this.fieldTo(goal), start);
    narrows.set(pair, cells);
    return !cells.has(cell);
  }

  /** The ground as it would be with one more obstacle. It reads the whole map. */
  withObstacle(cell: number): Ground {
    return new Ground(this.map, this.links.isOpen.slice().fill(0, cell, cell + 1));
  }

  /** How far it is on foot, from cell to cell, to the goal or as near as one can get. A new goal costs a search. */
  walkingDistance(from: Point, goal: Point): Fixed {
    const { map } = this;
    const start = this.nearestOpen(from);
    return this.fieldTo(map.cellAt(goal.x, goal.z)).distanceFrom(map.cellAt(start.x, start.z));
  }

  /**
   * The point itself if it is open, or else one in the nearest ring of cells that has an open one. There it takes
   * the largest open space, so that a new wall puts nobody into a pocket.
   */
  nearestOpen(point: Point): Point {
    const { map } = this;
    const { isOpen, regions, regionSizes } = this.links;
    const own = map.cellAt(point.x, point.z);
    if (isOpen[own] || regionSizes.length === 0) return point;
    for (let reach = 1; ; reach++) {
      const choices = map
        .cellsAround(own, reach)
        .filter((cell) => isOpen[cell])
        .map((cell) => ({ cell, room: regionSizes[regions[cell]], at: this.nearestIn(cell, point, 1) }))
        .sort(
          (a, b) => b.room - a.room || gapBetween(a.at, point) - gapBetween(b.at, point) || a.cell - b.cell,
        );
      if (choices.length > 0) return choices[0].at;
    }
  }

  /** The nearest point that lies `margin` or more inside a cell. */
  nearestIn(cell: number, { x, z }: Point, margin: Fixed): Point {
    const { map } = this;
    const reach = Math.max(0, (map.cellSize >> 1) - margin);
    const [centreX, centreZ] = [map.centreX(cell), map.centreZ(cell)];
    return { x: clamp(x, centreX - reach, centreX + reach), z: clamp(z, centreZ - reach, centreZ + reach) };
  }

  fieldTo(goalCell: number): FlowField {
    const { fields } = this;
    const field = fields.get(goalCell) ?? new FlowField(this.links, goalCell);
    fields.delete(goalCell);
    if (fields.size >= Math.max(FEWEST_CACHED, quotient(CACHED_CELLS, this.map.cellCount)))
      fields.delete(fields.keys().next().value as number);
    fields.set(goalCell, field);
    return field;
  }
}
