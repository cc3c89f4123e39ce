// The part of a tick that every walker takes part in. Each loop is short, and lists the few that need a closer look.
import { clamp, type Fixed, type Preparation, quotient, SpatialGrid, sqrt } from '@lockstep-arena/shared';
import type { Ground } from './ground.ts';
import { ALL_EXITS, type Links } from './links.ts';
import { ARRIVED, IDLE, PASSING, type Roster } from './roster.ts';
import type { TileGrid } from './tile-grid.ts';
import { goalSign, HEADINGS, headingSign, STANDING, Traffic } from './traffic.ts';
import { HAIR, keepOffWalls } from './walls.ts';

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
  private readonly listed: Int32Array;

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
    this.listed = preparation.buffer(capacity);
  }

  /** Moves each walker in the roster by its own step, and by the push of those that it overlaps. */
  move(ground: Ground): void {
    this.locate(ground);
    this.noteResting();
    this.grid.build();
    this.grid.separate();
    this.takeSteps();
    this.giveWay(ground.links);
    this.slide(ground.links);
  }

  companyOf(index: number, links: Links): Company {
    const { grid, roster } = this;
    const isPassing = (roster.flags[index] & PASSING) !== 0;
    if (grid.squeeze[index] === 0 && !isPassing) return 'nobody';
    const vx = roster.vx[index];
    const vz = roster.vz[index];
    const progress = (roster.x[index] - grid.x[index]) * vx + (roster.z[index] - grid.z[index]) * vz;
    const isSlowed = isPassing || 2 * progress < vx * vx + vz * vz;
    const isHeldUp = isPassing || 8 * progress < vx * vx + vz * vz;
    // Most walkers are getting on well enough, or are among others who go their way, and need no closer look.
    const inTheWay = isHeldUp
      ? (HEADINGS | STANDING) ^ headingSign(vx, vz)
      : isSlowed
        ? headingSign(-vx, -vz)
        : 0;
    const signs = this.traffic.signsRound(this.cells[index], links);
    return signs & (inTheWay | goalSign(roster.rows[index])) ? this.lookRound(index, isHeldUp) : 'others';
  }

  private lookRound(index: number, isHeldUp: boolean): Company {
    const { grid, roster } = this;
    const { x, z, found } = grid;
    const { rows, flags, vx, vz } = roster;
    const count = grid.query(x[index], z[index], roster.radius[index]);
    let company: Company = count > 1 ? 'others' : 'nobody';
    for (let each = 0; each < count; each++) {
      const other = found[each];
      if (
        flags[other] & ARRIVED &&
        rows[other].goalX === rows[index].goalX &&
        rows[other].goalZ === rows[index].goalZ
      )
        return 'settled';
      if ((x[other] - x[index]) * vx[index] + (z[other] - z[index]) * vz[index] <= 0) continue;
      const along = vx[other] * vx[index] + vz[other] * vz[index];
      const across = Math.abs(vx[other] * vz[index] - vz[other] * vx[index]);
      if (along < 0) company = 'oncoming';
      else if (isHeldUp && along <= across && company === 'others') company = 'blocking';
    }
    return company;
  }

  /** Finds each walker's cell, and takes it off any obstacle. */
  private locate(ground: Ground): void {
    const { map, grid, cells, roster } = this;
    const { count, x, z, vx, vz, radius, flags } = roster;
    const { signs } = this.traffic;
    const { isOpen } = ground.links;
    grid.clear();
    this.traffic.clear();
    for (let index = 0; index < count; index++) {
      let cell = map.cellAt(x[index], z[index]);
      if (!isOpen[cell]) cell = this.eject(index, ground);
      cells[index] = cell;
      signs[cell] |= headingSign(vx[index], vz[index]);
      grid.add(x[index], z[index], girthOf(radius[index], flags[index]));
    }
  }

  private eject(index: number, ground: Ground): number {
    const { x, z, rows } = this.roster;
    ({ x: x[index], z: z[index] } = ground.nearestOpen(rows[index]));
    return this.map.cellAt(x[index], z[index]);
  }

  private noteResting(): void {
    const { traffic, cells } = this;
    const { count, flags, radius, rows } = this.roster;
    for (let index = 0; index < count; index++) {
      if (!(flags[index] & (ARRIVED | IDLE))) continue;
      traffic.occupy(cells[index], radius[index]);
      if (flags[index] & ARRIVED) traffic.signs[cells[index]] |= goalSign(rows[index]);
    }
  }

  /** Those in a crush slow down, or the ones behind would pack it ever tighter. Nothing stops one who is passing. */
  private takeSteps(): void {
    const { pushX, pushZ, squeeze } = this.grid;
    const { count, x, z, vx, vz, radius, flags } = this.roster;
    // No step can then cross a cell.
    const longest = this.map.cellSize >> 1;
    for (let index = 0; index < count; index++) {
      const excess = excessOf(squeeze[index], radius[index]);
      const isPushed = +(excess > 0) & +((vx[index] | vz[index]) !== 0);
      const isPassing = +((flags[index] & PASSING) !== 0);
      const crush = Math.imul(excess, isPushed & ~isPassing);
      const pace = Math.max(LEAST_PACE, FULL_PACE - (quotient(crush * FULL_PACE, radius[index] + 1) | 0));
      const stride = Math.abs(vx[index]) + Math.abs(vz[index]);
      const most = Math.imul(isPushed, radius[index] + Math.imul(isPassing, (stride >> 2) - radius[index]));
      const dx = ((vx[index] * pace) >> PACE_BITS) + limited(pushX[index], most);
      const dz = ((vz[index] * pace) >> PACE_BITS) + limited(pushZ[index], most);
      x[index] += clamp(dx, -longest, longest);
      z[index] += clamp(dz, -longest, longest);
    }
  }

  /** Moves those who stand, and are squeezed. */
  private giveWay(links: Links): void {
    const { listed } = this;
    const { count, vx, vz, radius } = this.roster;
    const { squeeze } = this.grid;
    let length = 0;
    for (let index = 0; index < count; index++) {
      listed[length] = index;
      length += +((vx[index] | vz[index]) === 0) & +(excessOf(squeeze[index], radius[index]) > 0);
    }
    for (let place = 0; place < length; place++) this.shove(listed[place], links);
  }

  private shove(index: number, links: Links): void {
    const { grid, roster, traffic } = this;
    const { x, z } = roster;
    const radius = Math.min(roster.radius[index], this.map.cellSize >> 1);
    const cell = this.cells[index];
    // In a room that is far too small, each is pushed by so many that full pushes would make all shake.
    const layers = Math.max(1, quotient(traffic.loads[cell], traffic.cellArea) | 0);
    x[index] += limited(quotient(grid.pushX[index], layers) | 0, radius);
    z[index] += limited(quotient(grid.pushZ[index], layers) | 0, radius);
    if (links.exits[cell] !== ALL_EXITS)
      keepOffWalls(roster, index, grid.x[index], grid.z[index], cell, radius, 0, links);
    const moved = Math.abs(x[index] - grid.x[index]) + Math.abs(z[index] - grid.z[index]);
    // A slight push is let be. The longer it is jostled with nobody walking near, the more is slight, so all shaking ends.
    const slight = (radius >> 6) + HAIR;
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
    const { grid, roster, cells, listed } = this;
    const { count, vx, vz, radius, flags } = roster;
    const { exits } = links;
    let length = 0;
    for (let index = 0; index < count; index++) {
      listed[length] = index;
      length += +(exits[cells[index]] !== ALL_EXITS);
    }
    for (let place = 0; place < length; place++) {
      const index = listed[place];
      if ((vx[index] | vz[index]) === 0 && excessOf(grid.squeeze[index], radius[index]) > 0) continue;
      const girth = girthOf(radius[index], flags[index]);
      // One that has just come round a corner is too near the wall, and eases out.
      keepOffWalls(roster, index, grid.x[index], grid.z[index], cells[index], girth, girth >> 2, links);
    }
  }
}

/** Those who pass others turn sideways, to a quarter of their width, so that two crowds cannot wedge in a gate. */
function girthOf(radius: Fixed, flags: number): Fixed {
  return radius >> (2 * +((flags & PASSING) !== 0));
}

/** A slight overlap is let be, so that a crowd comes wholly to rest. */
function excessOf(squeeze: Fixed, radius: Fixed): Fixed {
  return squeeze - (radius >> 3);
}

/** `clamp` to plus or minus `most`, without a branch. */
function limited(value: number, most: number): number {
  const over = (value - most) | 0;
  const under = (value + most) | 0;
  return (value - (over & ~(over >> 31)) - (under & (under >> 31))) | 0;
}
