import {
  clamp,
  type Fixed,
  type Preparation,
  quotient,
  type ReadonlyTable,
  SpatialGrid,
  wordsOf,
} from '@lockstep-arena/shared';
import type { FlowField } from './flow-field.ts';
import { Ground } from './ground.ts';
import { ALL_EXITS, EAST, NORTH, SOUTH, WEST } from './links.ts';
import { type Company, type Detour, followField, takeDetour } from './steering.ts';
import type { TileGrid } from './tile-grid.ts';
import type { Walker } from './walker.ts';

export interface CrowdOptions {
  readonly map: TileGrid;
  /** The most walkers that it moves. */
  readonly capacity: number;
  /** The usual walker's. Others may differ. */
  readonly radius: Fixed;
  /** How many of the tiles' first values can be walked on. 1 if left out. */
  readonly openKinds?: number;
  /** The ticks between a walker's turns to steer. 6 if left out. */
  readonly turnTicks?: number;
  /** The most goals that are served on one tick, and so the most searches. 16 if left out. */
  readonly goalsPerTick?: number;
}

/** An array of the state, with an item for each cell. */
export type Tiles = readonly (string | number | boolean)[];

/** A walker's pace counts in 256ths of its speed. */
const PACE_BITS = 8;
const FULL_PACE = 1 << PACE_BITS;
const LEAST_PACE = FULL_PACE >> 3;
/** Keeps the grid that separates walkers to a size that is quick to clear. */
const MAX_GRID_LINES = 256;

/** Moves a table of walkers: to their goals, round obstacles and apart from each other. Make one in `prepare`. */
export class Crowd {
  private readonly map: TileGrid;
  private readonly openKinds: number;
  private readonly turnTicks: number;
  private readonly goalsPerTick: number;
  private readonly bodies: SpatialGrid;
  // These last for one tick. The first two are by index in `bodies`.
  private readonly rows: Walker[] = [];
  private readonly cells: Int32Array;
  private readonly steerers: Int32Array;
  private readonly served = new Map<number, FlowField>();
  /** The one thing kept between ticks. `groundOf` checks it against the tiles before each use. */
  private ground: Ground | undefined;

  constructor(preparation: Pick<Preparation, 'buffer'>, options: CrowdOptions) {
    const { map, capacity, radius, openKinds = 1, turnTicks = 6, goalsPerTick = 16 } = options;
    for (const [name, value] of Object.entries({ capacity, radius, openKinds, turnTicks, goalsPerTick }))
      if (!Number.isInteger(value) || value < 1)
        throw new RangeError(`A Crowd's ${name} must be an integer above zero, not ${value}.`);
    if (2 * radius > map.cellSize)
      throw new RangeError("A walker must fit in a cell. Halve the map's cellSize for the largest radius.");
    const halfSize = Math.max(map.halfWidth, map.halfDepth);
    // The grid rounds this down to a power of two, which leaves it at least the diameter.
    const cellSize = Math.max(4 * radius - 1, quotient(4 * halfSize, MAX_GRID_LINES));
    this.map = map;
    this.openKinds = openKinds;
    this.turnTicks = turnTicks;
    this.goalsPerTick = goalsPerTick;
    this.bodies = new SpatialGrid(preparation, { halfSize, cellSize, capacity, spreadsStacks: true });
    this.cells = preparation.buffer(capacity);
    this.steerers = preparation.buffer(capacity);
  }

  /** What can be seen and reached on these tiles as they are now. It reads them all, so ask once a tick. */
  groundOf(tiles: Tiles): Ground {
    const { map, openKinds } = this;
    const words = wordsOf(tiles);
    if (words.length !== map.cellCount)
      throw new RangeError(
        `There are ${words.length} tiles for ${map.cellCount} cells. Declare array(map.cellCount, …).`,
      );
    const isOpen = this.ground?.links.isOpen;
    let same = 0;
    while (isOpen && same < words.length && isOpen[same] === Number(words[same] < openKinds)) same++;
    if (this.ground && same === words.length) return this.ground;
    const nowOpen = new Uint8Array(words.length);
    for (let cell = 0; cell < words.length; cell++) nowOpen[cell] = Number(words[cell] < openKinds);
    return (this.ground = new Ground(map, nowOpen));
  }

  /** One tick. `think` is called for each walker on its turn, and may return a detour, such as toward an enemy. */
  walk<Row extends Walker>(
    walkers: ReadonlyTable<Row>,
    tiles: Tiles,
    tickNumber: number,
    think?: (walker: Row, ground: Ground) => Detour | undefined,
  ): void {
    const { turnTicks, steerers } = this;
    const ground = this.groundOf(tiles);
    this.gather(walkers, ground);
    this.bodies.build();
    this.bodies.separate();
    const count = this.move(ground, tickNumber);
    this.served.clear();
    // When there are more goals than a tick serves, starting somewhere else each time leaves none waiting for good.
    const first = count && (Math.imul(tickNumber, 0x9e3779b1) >>> 8) % count;
    for (let place = 0; place < count; place++) {
      const index = steerers[(first + place) % count];
      const walker = this.rows[index] as Row;
      if (!walkers.has(walker)) continue;
      const detour = (walker.id + tickNumber) % turnTicks === 0 ? think?.(walker, ground) : undefined;
      if (!walkers.has(walker)) continue;
      if (detour) takeDetour(walker, detour, turnTicks);
      else this.steer(walkers, index, ground);
    }
  }

  private gather(walkers: Iterable<Walker>, ground: Ground): void {
    const { bodies, rows, cells, map } = this;
    const { isOpen } = ground.links;
    bodies.clear();
    for (const walker of walkers) {
      let cell = map.cellAt(walker.x, walker.z);
      if (!isOpen[cell]) {
        const { x, z } = ground.nearestOpen(walker);
        cell = map.cellAt((walker.x = x), (walker.z = z));
      }
      const index = bodies.add(walker.x, walker.z, walker.radius);
      rows[index] = walker;
      cells[index] = cell;
    }
    rows.length = bodies.count;
  }

  /** Takes each walker's step. Lists those that will steer in `steerers`, and returns how many there are. */
  private move(ground: Ground, tickNumber: number): number {
    const { rows, cells, steerers, turnTicks } = this;
    const { x, z, pushX, pushZ, squeeze } = this.bodies;
    const { exits } = ground.links;
    // No step can then cross a cell.
    const longest = this.map.cellSize >> 1;
    let count = 0;
    for (let index = 0; index < rows.length; index++) {
      const walker = rows[index];
      const { radius } = walker;
      let { vx: dx, vz: dz } = walker;
      if ((walker.id + tickNumber) % turnTicks === 0 || walker.journey === 'asking')
        steerers[count++] = index;
      // A slight overlap is let be, so that a crowd comes wholly to rest.
      const excess = squeeze[index] - (radius >> 3);
      if (excess > 0) {
        // Those in a crush slow down, or the ones behind would pack it ever tighter.
        const pace = Math.max(LEAST_PACE, FULL_PACE - (quotient(excess * FULL_PACE, radius + 1) | 0));
        dx = ((dx * pace) >> PACE_BITS) + clamp(pushX[index], -radius, radius);
        dz = ((dz * pace) >> PACE_BITS) + clamp(pushZ[index], -radius, radius);
      }
      dx = clamp(dx, -longest, longest);
      dz = clamp(dz, -longest, longest);
      if (exits[cells[index]] === ALL_EXITS) {
        walker.x = x[index] + dx;
        walker.z = z[index] + dz;
      } else {
        this.slide(walker, cells[index], dx, dz, exits);
      }
    }
    return count;
  }

  /** Moves along x and then along z, never through a side of a cell that has no exit. */
  private slide(walker: Walker, cell: number, dx: Fixed, dz: Fixed, exits: Uint8Array): void {
    const { map } = this;
    const x = this.along(
      walker.x,
      dx,
      map.centreX(cell),
      walker.radius,
      exits[cell] & WEST,
      exits[cell] & EAST,
    );
    const open = exits[cell - map.columnOf(cell) + map.columnAt(x)];
    walker.z = this.along(walker.z, dz, map.centreZ(cell), walker.radius, open & NORTH, open & SOUTH);
    walker.x = x;
  }

  private along(
    from: Fixed,
    step: Fixed,
    centre: Fixed,
    radius: Fixed,
    lowExit: number,
    highExit: number,
  ): Fixed {
    const half = (this.map.cellSize >> 1) - 1;
    const room = Math.max(0, half - radius);
    // One that has just come round a corner is too near the wall, and eases out.
    const ease = radius >> 2;
    let to = from + step;
    if (!lowExit) to = Math.max(to, clamp(from + ease, centre - half, centre - room));
    if (!highExit) to = Math.min(to, clamp(from - ease, centre + room, centre + half));
    return to;
  }

  private steer(walkers: ReadonlyTable<Walker>, index: number, ground: Ground): void {
    const { served } = this;
    const walker = this.rows[index];
    const { journey } = walker;
    if (journey === 'idle' || journey === 'arrived') {
      walker.vx = walker.vz = 0;
      return;
    }
    const goal = this.map.cellAt(walker.goalX, walker.goalZ);
    let field = served.get(goal);
    // A goal counts whether or not its field is in the cache, or a late joiner would serve others.
    if (!field && served.size < this.goalsPerTick) served.set(goal, (field = ground.fieldTo(goal)));
    if (field) followField(walker, ground, field, this.companyOf(walkers, index), this.turnTicks);
    else walker.journey = 'asking';
  }

  private companyOf(walkers: ReadonlyTable<Walker>, index: number): Company {
    const { bodies, rows } = this;
    if (bodies.squeeze[index] === 0) return 'nobody';
    const { x, z, found } = bodies;
    const { vx, vz, goalX, goalZ, radius } = rows[index];
    let company: Company = 'others';
    for (let place = bodies.query(x[index], z[index], radius) - 1; place >= 0; place--) {
      const other = rows[found[place]];
      if (!walkers.has(other)) continue;
      if (other.goalX === goalX && other.goalZ === goalZ) {
        if (other.journey === 'arrived') return 'settled';
        continue;
      }
      const isAhead = (x[found[place]] - x[index]) * vx + (z[found[place]] - z[index]) * vz > 0;
      if (isAhead && other.vx * vx + other.vz * vz < 0) company = 'oncoming';
    }
    return company;
  }
}
