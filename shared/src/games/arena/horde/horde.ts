import { type Fixed, fx, ONE, type Preparation, SpatialGrid } from '@lockstep-arena/shared';
import { FIGHTER_RADIUS } from '../body.ts';
import { type Monster, SEATS, type Settings, type World } from '../declaration.ts';
import { monsterTraits, type Traits, type TraitsByKind } from '../monster-traits.ts';
import type { Terrain } from '../terrain.ts';

/** Monsters start to push this far before they touch, so that a packed crowd does not overlap. */
const ELBOW_ROOM = fx('0.1');

/** Where the living monsters are on this tick. */
export class Horde {
  /** The monsters come first in it, and then the fighters, whom they cannot push. */
  readonly grid: SpatialGrid;
  /** By index in the grid, up to `count`. */
  readonly monsters: Monster[] = [];
  count = 0;
  /** By index: each monster's speed and reach. One that is not chasing has a reach of 0. */
  readonly speeds: Int32Array;
  readonly reaches: Int32Array;
  /** Those that are not chasing, the dying included, up to `busyCount`. */
  readonly busy: Monster[] = [];
  busyCount = 0;
  /** The living brutes, up to `bruteCount`. */
  readonly brutes: Monster[] = [];
  bruteCount = 0;
  /** Indexes that a quick loop over the whole horde sets aside for a slower one. */
  readonly shortlist: Int32Array;
  readonly traits: TraitsByKind;
  private readonly widestSearch: Fixed;

  constructor(terrain: Terrain, settings: Settings, preparation: Preparation) {
    const capacity = settings.mode === 'horde' ? settings.maxMonsters + SEATS : 0;
    this.grid = new SpatialGrid(preparation, { halfSize: terrain.edge, cellSize: ONE, capacity });
    this.speeds = preparation.buffer(capacity);
    this.reaches = preparation.buffer(capacity);
    this.shortlist = preparation.buffer(capacity);
    this.traits = monsterTraits(settings);
    this.widestSearch = 6 * terrain.edge;
  }

  gather(world: World): void {
    const { grid } = this;
    grid.clear();
    this.gatherMonsters(world);
    for (const { x, z, isGrounded, health } of world.fighters) {
      if (isGrounded && health > 0) grid.add(x, z, FIGHTER_RADIUS);
    }
    grid.build();
  }

  private gatherMonsters(world: World): void {
    const { grid, monsters, speeds, reaches, busy, brutes } = this;
    let busyCount = 0;
    let bruteCount = 0;
    for (const monster of world.monsters) {
      const { action } = monster;
      if (action !== 'chase') busy[busyCount++] = monster;
      if (action === 'dying') continue;
      const traits = this.traitsOf(monster);
      if (traits === this.traits.brute) brutes[bruteCount++] = monster;
      const { radius, speed, reach } = traits;
      const index = grid.add(monster.x, monster.z, radius + ELBOW_ROOM);
      monsters[index] = monster;
      speeds[index] = speed;
      reaches[index] = action === 'chase' ? reach : 0;
    }
    this.count = grid.count;
    this.busyCount = busyCount;
    this.bruteCount = bruteCount;
  }

  /** Quicker than `traits[kind]`, which is a look-up by name. */
  traitsOf({ kind }: Monster): Traits {
    const { traits } = this;
    return kind === 'swarmer' ? traits.swarmer : kind === 'spitter' ? traits.spitter : traits.brute;
  }

  /** Counts the living monsters that touch a circle. Read them with `found`, before the next query. */
  query(x: Fixed, z: Fixed, radius: Fixed): number {
    const { found } = this.grid;
    const touching = this.grid.query(x, z, radius);
    let kept = 0;
    for (let place = 0; place < touching; place++) {
      if (found[place] < this.count && this.monsters[found[place]].health > 0) found[kept++] = found[place];
    }
    return kept;
  }

  found(place: number): Monster {
    return this.monsters[this.grid.found[place]];
  }

  nearest(x: Fixed, z: Fixed): Monster | undefined {
    const { grid } = this;
    let best: Monster | undefined;
    let least = Number.MAX_SAFE_INTEGER;
    for (let radius = 2 * ONE; !best && this.count > 0 && radius < this.widestSearch; radius *= 2) {
      for (let place = this.query(x, z, radius) - 1; place >= 0; place--) {
        const dx = grid.x[grid.found[place]] - x;
        const dz = grid.z[grid.found[place]] - z;
        if (dx * dx + dz * dz >= least) continue;
        least = dx * dx + dz * dz;
        best = this.found(place);
      }
    }
    return best;
  }
}
