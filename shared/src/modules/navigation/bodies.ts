// The part of a tick that every walker takes part in. Each loop is short, and lists the few that need a closer look.
import { clamp, type Fixed, type Preparation, quotient, SpatialGrid, sqrt } from '@lockstep-arena/shared';
import type { Ground } from './ground.ts';
import { ALL_EXITS, type Links } from './links.ts';
import { ARRIVED, IDLE, PASSING, type Roster } from './roster.ts';
import { HAIR, type TileGrid } from './tile-grid.ts';
import { goalSign, HEADINGS, headingSign, STANDING, Traffic } from './traffic.ts';
import type { Walker } from './walker.ts';
import { keepOffWalls } from './walls.ts';

/**
 * Whom a walker is touching. The `blocking` stand in its way or cross it, and the `settled` have arrived at its own goal.
 */
export type Company = 'nobody' | 'others' | 'blocking' | 'oncoming' | 'settled';

/** A walker's pace counts in 256ths of its speed. */
const PACE_BITS = 8;
const FULL_PACE = 1 << PACE_BITS;
const LEAST_PACE = FULL_PACE >> 3;
/** After each so many jostles, it takes a harder push to move one that stands. */
const JOSTLE_BITS = 6;

/** Keeps walkers apart, and out of obstacles. Nothing in it outlasts a tick. */
export class Bodies {
  readonly traffic: Traffic;
  private readonly map: TileGrid;
  private readonly roster: Roster;
  /** It has where each walker began the tick. */
  private readonly grid: SpatialGrid;
  private readonly cells: Int32Array;
  // Lists of indexes, which one loop makes for the next.
  private readonly standing: Int32Array;
  private standingCount = 0;
  private readonly sliding: Int32Array;
  private slidingCount = 0;

  constructor(preparation: Pick<Preparation, 'buffer'>, map: TileGrid, roster: Roster, radius: Fixed) {
    const capacity = roster.x.length;
    const halfSize = Math.max(map.halfWidth, map.halfDepth);
    // Cells just hold a walker, unless there would be so many that clearing them took longer than the search.
    const lines = 4 * (sqrt(Math.min(capacity, 0x7fff) << 16) >> 16);
    const cellSize = Math.max(4 * radius - HAIR, quotient(4 * halfSize, lines));
    this.map = map;
    this.roster = roster;
    this.grid = new SpatialGrid(preparation, { halfSize, cellSize, capacity });
    this.traffic = new Traffic(preparation, map);
    this.cells = preparation.buffer(capacity);
    this.standing = preparation.buffer(capacity);
    this.sliding = preparation.buffer(capacity);
  }

  /** Moves each walker in the roster by its own step, and by the push of those that it overlaps. */
  move(ground: Ground): void {
    if (!this.locate(ground.links)) {
      this.eject(ground);
      this.locate(ground.links);
    }
    this.noteResting();
    this.grid.build();
    this.grid.separate();
    this.takeSteps(ground.links);
    this.slide(ground.links);
    this.giveWay(ground.links);
  }

  /** For one that keeps its place while it asks the way. */
  countAsArrived(index: number): void {
    this.roster.flags[index] |= ARRIVED;
    this.rest(index);
  }

  companyOf(index: number, links: Links): Company {
    const { grid, roster } = this;
    const isPassing = (roster.flags[index] & PASSING) !== 0;
    if (grid.squeeze[index] === 0 && !isPassing) return 'nobody';
    const vx = roster.vx[index];
    const vz = roster.vz[index];
    const progress = (roster.x[index] - grid.x[index]) * vx + (roster.z[index] - grid.z[index]) * vz;
    // Most walkers are getting on well enough, or are among others who go their way, and need no closer look.
    let heeded = 0;
    if (isPassing || 8 * progress < vx * vx + vz * vz) heeded = (HEADINGS | STANDING) ^ headingSign(vx, vz);
    else if (2 * progress < vx * vx + vz * vz) heeded = STANDING | headingSign(-vx, -vz);
    const signs = this.traffic.signsRound(this.cells[index], links);
    if (!(signs & (heeded | goalSign(roster.rows[index])))) return 'others';
    return this.lookRound(index, heeded, isPassing);
  }

  private lookRound(index: number, heeded: number, isPassing: boolean): Company {
    const { grid, roster } = this;
    const { x, z, found } = grid;
    const { rows, flags, vx, vz, radius } = roster;
    // One who is passing must be quite clear of another who is, or both would widen too soon and be pushed back.
    const count = grid.query(x[index], z[index], radius[index] + +isPassing * (radius[index] >> 1));
    let company: Company = count > 1 ? 'others' : 'nobody';
    for (let each = 0; each < count; each++) {
      const other = found[each];
      if (other === index) continue;
      if (flags[other] & ARRIVED && haveOneGoal(rows[other], rows[index])) return 'settled';
      // If it widened beside one that cannot give way, it would be pushed back.
      if (isPassing && company === 'others' && (vx[other] | vz[other]) === 0) company = 'blocking';
      if ((x[other] - x[index]) * vx[index] + (z[other] - z[index]) * vz[index] <= 0) continue;
      const along = vx[other] * vx[index] + vz[other] * vz[index];
      const across = Math.abs(vx[other] * vz[index] - vz[other] * vx[index]);
      if (along < 0) company = 'oncoming';
      else if (company === 'others' && along <= across && heeded & headingSign(vx[other], vz[other]))
        company = 'blocking';
    }
    return company;
  }

  /** Finds each walker's cell, and lists those who rest. False if any stands on an obstacle. */
  private locate({ isOpen }: Links): boolean {
    const { map, grid, cells, roster, standing } = this;
    const { count, x, z, vx, vz, radius, flags } = roster;
    const { signs } = this.traffic;
    let allOpen = 1;
    let restingCount = 0;
    grid.clear();
    this.traffic.clear();
    for (let index = 0; index < count; index++) {
      const cell = (cells[index] = map.cellAt(x[index], z[index]));
      allOpen &= isOpen[cell];
      signs[cell] |= headingSign(vx[index], vz[index]);
      standing[restingCount] = index;
      restingCount += +((flags[index] & (ARRIVED | IDLE)) !== 0);
      grid.add(x[index], z[index], girthOf(radius[index], flags[index]));
    }
    this.standingCount = restingCount;
    return allOpen === 1;
  }

  private eject(ground: Ground): void {
    const { count, x, z, rows } = this.roster;
    for (let index = 0; index < count; index++)
      if (!ground.links.isOpen[this.cells[index]])
        ({ x: x[index], z: z[index] } = ground.nearestOpen(rows[index]));
  }

  private noteResting(): void {
    for (let place = 0; place < this.standingCount; place++) this.rest(this.standing[place]);
  }

  private rest(index: number): void {
    const { traffic, cells, roster } = this;
    traffic.occupy(cells[index], roster.radius[index]);
    if (roster.flags[index] & ARRIVED) traffic.signs[cells[index]] |= goalSign(roster.rows[index]);
  }

  /** Those in a crush slow down, or the ones behind would pack it ever tighter. Nothing stops one who is passing. */
  private takeSteps({ exits }: Links): void {
    const { cells, standing, sliding } = this;
    const { pushX, pushZ, squeeze } = this.grid;
    const { count, x, z, vx, vz, radius, flags } = this.roster;
    // No step can then cross a cell.
    const longest = this.map.cellSize >> 1;
    let standingCount = 0;
    let slidingCount = 0;
    for (let index = 0; index < count; index++) {
      const size = radius[index];
      const excess = excessOf(squeeze[index], size);
      const isByWall = +(exits[cells[index]] !== ALL_EXITS);
      let dx = vx[index];
      let dz = vz[index];
      if (excess > 0) {
        if ((dx | dz) === 0) {
          standing[standingCount++] = index;
          continue;
        }
        // Beside a wall, even a slight push could hold it on a corner.
        let most = (1 - isByWall) * ((Math.abs(dx) + Math.abs(dz)) >> 2);
        if (!(flags[index] & PASSING)) {
          const pace = Math.max(LEAST_PACE, FULL_PACE - (quotient(excess * FULL_PACE, size + 1) | 0));
          dx = (dx * pace) >> PACE_BITS;
          dz = (dz * pace) >> PACE_BITS;
          most = size;
        }
        // The push veers, so that one who meets another squarely goes round it, and does not drive it along.
        dx += clamp(pushX[index] + (pushZ[index] >> 2), -most, most);
        dz += clamp(pushZ[index] - (pushX[index] >> 2), -most, most);
      }
      x[index] += clamp(dx, -longest, longest);
      z[index] += clamp(dz, -longest, longest);
      sliding[slidingCount] = index;
      slidingCount += isByWall;
    }
    this.standingCount = standingCount;
    this.slidingCount = slidingCount;
  }

  /** Moves those who stand, and are squeezed. */
  private giveWay(links: Links): void {
    for (let place = 0; place < this.standingCount; place++) this.shove(this.standing[place], links);
  }

  private shove(index: number, links: Links): void {
    const { grid, roster, traffic } = this;
    const { x, z } = roster;
    const radius = Math.min(roster.radius[index], this.map.cellSize >> 1);
    const cell = this.cells[index];
    let dx = grid.pushX[index];
    let dz = grid.pushZ[index];
    // In a room that is far too small, each is pushed by so many that full pushes would make all shake.
    if (traffic.loads[cell] >= 2 * traffic.cellArea) {
      const layers = quotient(traffic.loads[cell], traffic.cellArea);
      dx = quotient(dx, layers) | 0;
      dz = quotient(dz, layers) | 0;
    }
    x[index] += clamp(dx, -radius, radius);
    z[index] += clamp(dz, -radius, radius);
    if (links.exits[cell] !== ALL_EXITS)
      keepOffWalls(roster, index, grid.x[index], grid.z[index], cell, radius, 0, links);
    const moved = Math.abs(x[index] - grid.x[index]) + Math.abs(z[index] - grid.z[index]);
    // A slight push is let be. The longer it is jostled with nobody walking near, the more is slight, so all shaking ends.
    const slight = (radius >> 7) + HAIR;
    if (moved > slight) {
      const walker = roster.rows[index];
      const isDisturbed = traffic.signs[cell] & HEADINGS || traffic.signsRound(cell, links) & HEADINGS;
      const jostles = isDisturbed ? 0 : walker.jostles + 1;
      if (moved > slight * (jostles >> JOSTLE_BITS) * (jostles >> JOSTLE_BITS)) {
        walker.jostles = jostles;
        return;
      }
    }
    x[index] = grid.x[index];
    z[index] = grid.z[index];
  }

  private slide(links: Links): void {
    const { grid, roster, cells, sliding, slidingCount } = this;
    for (let place = 0; place < slidingCount; place++) {
      const index = sliding[place];
      const girth = girthOf(roster.radius[index], roster.flags[index]);
      // One that has just come round a corner is too near the wall, and eases out.
      keepOffWalls(roster, index, grid.x[index], grid.z[index], cells[index], girth, girth >> 2, links);
    }
  }
}

function haveOneGoal(first: Walker, second: Walker): boolean {
  return first.goalX === second.goalX && first.goalZ === second.goalZ;
}

/** Those who pass others turn sideways, to a quarter of their width, so that two crowds cannot wedge in a gate. */
function girthOf(radius: Fixed, flags: number): Fixed {
  return radius >> (2 * +((flags & PASSING) !== 0));
}

/** A slight overlap is let be, so that a crowd comes wholly to rest. */
function excessOf(squeeze: Fixed, radius: Fixed): Fixed {
  return squeeze - (radius >> 3);
}
