import type { Fixed, Preparation, ReadonlyTable } from '@lockstep-arena/shared';
import { Bodies } from './bodies.ts';
import type { FlowField } from './flow-field.ts';
import { GroundCache, type Tiles } from './ground-cache.ts';
import type { Ground } from './ground.ts';
import { type Detour, followField, takeDetour } from './steering.ts';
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

/** Moves a table of walkers: to their goals, round obstacles and apart from each other. Make one in `prepare`. */
export class Crowd {
  private readonly map: TileGrid;
  private readonly turnTicks: number;
  private readonly goalsPerTick: number;
  // These last for one tick.
  private readonly bodies: Bodies;
  /** Twice a walker's index, plus one if it is on its turn. */
  private readonly steerers: Int32Array;
  private readonly served = new Map<number, FlowField>();
  /** The one thing kept between ticks. `groundOf` checks it against the tiles before each use. */
  private readonly grounds: GroundCache;

  constructor(preparation: Pick<Preparation, 'buffer'>, options: CrowdOptions) {
    const { map, capacity, radius, openKinds = 1, turnTicks = 6, goalsPerTick = 16 } = options;
    for (const [name, value] of Object.entries({ capacity, radius, openKinds, turnTicks, goalsPerTick }))
      if (!Number.isInteger(value) || value < 1)
        throw new RangeError(`A Crowd's ${name} must be an integer above zero, not ${value}.`);
    if (2 * radius > map.cellSize)
      throw new RangeError("A walker must fit in a cell. Halve the map's cellSize for the largest radius.");
    this.map = map;
    this.grounds = new GroundCache(map, openKinds);
    this.turnTicks = turnTicks;
    this.goalsPerTick = goalsPerTick;
    this.bodies = new Bodies(preparation, map, capacity, radius);
    this.steerers = preparation.buffer(capacity);
  }

  /** What can be seen and reached on these tiles as they are now. It reads them all, so ask once a tick. */
  groundOf(tiles: Tiles): Ground {
    return this.grounds.groundOf(tiles);
  }

  /** One tick. `think` is called for each walker on its turn, and may return a detour, but must remove no walker. */
  walk<Row extends Walker>(
    walkers: ReadonlyTable<Row>,
    tiles: Tiles,
    tickNumber: number,
    think?: (walker: Row, ground: Ground) => Detour | undefined,
  ): void {
    const { bodies, turnTicks, steerers } = this;
    const ground = this.groundOf(tiles);
    const count = this.gather(walkers, ground, tickNumber);
    bodies.separate();
    bodies.move(ground);
    bodies.write();
    this.served.clear();
    // When there are more goals than a tick serves, starting somewhere else each time leaves none waiting for good.
    const first = count && (Math.imul(tickNumber, 0x9e3779b1) >>> 8) % count;
    for (let place = 0; place < count; place++) {
      const entry = steerers[first + place - (first + place < count ? 0 : count)];
      const index = entry >> 1;
      const walker = bodies.rows[index] as Row;
      const detour = entry & 1 ? think?.(walker, ground) : undefined;
      if (detour) takeDetour(walker, detour, turnTicks);
      else this.steer(walker, index, ground);
    }
  }

  /** Lists those that will steer on this tick in `steerers`, and returns how many there are. */
  private gather(walkers: Iterable<Walker>, ground: Ground, tickNumber: number): number {
    const { bodies, steerers, turnTicks } = this;
    let count = 0;
    bodies.clear();
    for (const walker of walkers) {
      const { journey } = walker;
      const index = bodies.add(walker, journey, ground);
      const isItsTurn = (walker.id + tickNumber) % turnTicks === 0;
      if (isItsTurn || journey === 'asking') steerers[count++] = 2 * index + (isItsTurn ? 1 : 0);
    }
    return count;
  }

  private steer(walker: Walker, index: number, ground: Ground): void {
    const { served } = this;
    const { journey } = walker;
    if (journey === 'idle' || journey === 'arrived') {
      walker.vx = walker.vz = 0;
      return;
    }
    const goal = this.map.cellAt(walker.goalX, walker.goalZ);
    let field = served.get(goal);
    // A goal counts whether or not its field is in the cache, or a late joiner would serve others.
    if (!field && served.size < this.goalsPerTick) served.set(goal, (field = ground.fieldTo(goal)));
    if (field)
      followField(walker, ground, field, this.bodies.companyOf(index, walker, journey), this.turnTicks);
    else if (journey !== 'asking') walker.journey = 'asking';
  }
}
