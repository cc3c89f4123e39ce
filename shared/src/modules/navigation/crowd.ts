import type { Fixed, Preparation, ReadonlyTable } from '@lockstep-arena/shared';
import { Bodies } from './bodies.ts';
import type { FlowField } from './flow-field.ts';
import { GroundCache, type Tiles } from './ground-cache.ts';
import type { Ground } from './ground.ts';
import { ASKING, ON_TURN, Roster } from './roster.ts';
import type { Surroundings } from './settling.ts';
import { type Detour, followField, followWaypoint, takeDetour } from './steering.ts';
import type { TileGrid } from './tile-grid.ts';
import { SENT_AGAIN, type Walker } from './walker.ts';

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

const ASKED = -1;

/** Moves a table of walkers: to their goals, round obstacles and apart from each other. Make one in `prepare`. */
export class Crowd {
  private readonly map: TileGrid;
  private readonly turnTicks: number;
  private readonly goalsPerTick: number;
  // These last for one tick.
  private readonly roster: Roster;
  private readonly bodies: Bodies;
  /** By index: a steerer's goal cell. */
  private readonly goals: Int32Array;
  /** By goal cell: `ASKED`, or its place in `served` plus one, or 0. */
  private readonly services: Int32Array;
  private readonly served: FlowField[] = [];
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
    this.roster = new Roster(preparation, capacity);
    this.bodies = new Bodies(preparation, map, this.roster, radius);
    this.goals = preparation.buffer(capacity);
    this.services = preparation.buffer(map.cellCount);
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
    const { roster, bodies, turnTicks, services, goals } = this;
    const ground = this.groundOf(tiles);
    roster.read(walkers, tickNumber, turnTicks);
    bodies.move(ground);
    roster.writePlaces();
    this.serveAskers(ground, tickNumber);
    const around: Surroundings = { ground, traffic: bodies.traffic, turnTicks };
    for (let place = 0; place < roster.steererCount; place++) {
      const index = roster.steerers[place];
      const isItsTurn = (roster.flags[index] & ON_TURN) !== 0;
      if (!isItsTurn && services[goals[index]] === ASKED) continue;
      const walker = roster.rows[index] as Row;
      const detour = isItsTurn ? think?.(walker, ground) : undefined;
      if (detour) takeDetour(walker, detour, around);
      else this.steer(walker, index, around);
    }
  }

  /** They come first. If their goals are too many, each has the same chance, however few are bound for it. */
  private serveAskers(ground: Ground, tickNumber: number): void {
    const { map, goals, services } = this;
    const { rows, flags, steerers, steererCount } = this.roster;
    const asked: number[] = [];
    services.fill(0);
    this.served.length = 0;
    for (let place = 0; place < steererCount; place++) {
      const index = steerers[place];
      if (!(flags[index] & ASKING)) continue;
      const goal = (goals[index] = map.cellAt(rows[index].goalX, rows[index].goalZ));
      if (rows[index].searched === SENT_AGAIN) this.bodies.countAsArrived(index);
      if (services[goal] === 0) asked.push(goal);
      services[goal] = ASKED;
    }
    const first = Math.imul(tickNumber, 0x9e3779b1) >>> 8;
    for (let count = 0; count < asked.length; count++)
      this.serve(asked[(first + count) % asked.length], ground);
  }

  private serve(goal: number, ground: Ground): FlowField | undefined {
    const { served, services } = this;
    // A goal counts whether or not its field is in the cache, or a late joiner would serve others.
    if (services[goal] <= 0 && served.length < this.goalsPerTick)
      services[goal] = served.push(ground.fieldTo(goal));
    return services[goal] > 0 ? served[services[goal] - 1] : undefined;
  }

  private steer(walker: Walker, index: number, around: Surroundings): void {
    const { journey } = walker;
    if (journey === 'idle' || journey === 'arrived') {
      walker.vx = walker.vz = 0;
      return;
    }
    const field = this.serve(this.map.cellAt(walker.goalX, walker.goalZ), around.ground);
    const company = this.bodies.companyOf(index, around.ground.links);
    if (field) followField(walker, field, company, around);
    else followWaypoint(walker, company, around);
  }
}
