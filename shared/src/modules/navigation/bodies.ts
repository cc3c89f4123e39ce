// The part of a tick that every walker takes part in. It reads each row once, and writes only its place.
import {
  clamp,
  type Fixed,
  ONE,
  type Preparation,
  quotient,
  SpatialGrid,
  sqrt,
} from '@lockstep-arena/shared';
import type { Ground } from './ground.ts';
import { ALL_EXITS, EAST, NORTH, SOUTH, WEST } from './links.ts';
import type { TileGrid } from './tile-grid.ts';
import type { Walker } from './walker.ts';

/** Whom a walker is touching. The `settled` have arrived at the same goal. */
export type Company = 'nobody' | 'others' | 'oncoming' | 'settled';

/** The least fixed value. */
const HAIR = ONE >> 16;
/** A walker's pace counts in 256ths of its speed. */
const PACE_BITS = 8;
const FULL_PACE = 1 << PACE_BITS;
const LEAST_PACE = FULL_PACE >> 3;

// A walker's words in `notes`.
const VX = 0;
const VZ = 1;
const RADIUS = 2;
const CELL = 3;
/** 0 until it has arrived. */
const GOAL_KEY = 4;
const TO_X = 5;
const TO_Z = 6;
const STRIDE = 7;

/** The bit after those of `headingOf`. */
const SETTLED = 16;

/** Keeps walkers apart, and out of obstacles. Nothing in it outlasts a tick. */
export class Bodies {
  /** A walker's index is its place here. */
  readonly rows: Walker[] = [];
  private readonly map: TileGrid;
  private readonly grid: SpatialGrid;
  private readonly notes: Int32Array;
  /** By cell: the headings of its walkers, and whether any has arrived. */
  private readonly traffic: Int32Array;

  constructor(preparation: Pick<Preparation, 'buffer'>, map: TileGrid, capacity: number, radius: Fixed) {
    const halfSize = Math.max(map.halfWidth, map.halfDepth);
    // Cells just hold a walker, unless there would be so many that clearing them took longer than the search.
    const lines = 4 * (sqrt(Math.min(capacity, 0x7fff) << 16) >> 16);
    const cellSize = Math.max(4 * radius - HAIR, quotient(4 * halfSize, lines));
    this.map = map;
    this.grid = new SpatialGrid(preparation, { halfSize, cellSize, capacity });
    this.notes = preparation.buffer(capacity * STRIDE);
    this.traffic = preparation.buffer(map.cellCount);
  }

  clear(): void {
    this.grid.clear();
    this.traffic.fill(0);
  }

  add(walker: Walker, journey: Walker['journey'], ground: Ground): number {
    const { notes } = this;
    const { x, z, vx, vz, radius } = walker;
    const cell = this.map.cellAt(x, z);
    if (!ground.links.isOpen[cell] && ground.links.regionSizes.length > 0) return this.eject(walker, ground);
    // Those who pass each other turn sideways, so that two crowds cannot wedge in a gate.
    const index = this.grid.add(x, z, journey === 'passing' ? (radius >> 2) + 1 : radius);
    const at = index * STRIDE;
    this.rows[index] = walker;
    notes[at + VX] = vx;
    notes[at + VZ] = vz;
    this.traffic[cell] |= journey === 'arrived' ? SETTLED : headingOf(vx, vz);
    notes[at + RADIUS] = radius;
    notes[at + CELL] = cell;
    notes[at + GOAL_KEY] = journey === 'arrived' ? goalKeyOf(walker) : 0;
    return index;
  }

  /** Works out who overlaps whom. Call it after the last `add`. */
  separate(): void {
    this.rows.length = this.grid.count;
    this.grid.build();
    this.grid.separate();
  }

  /** Takes each walker's step, with the push of those that it overlaps. */
  move({ links: { exits } }: Ground): void {
    const { grid, notes } = this;
    const { x, z, pushX, pushZ, squeeze, count } = grid;
    // No step can then cross a cell.
    const longest = this.map.cellSize >> 1;
    for (let index = 0, at = 0; index < count; index++, at += STRIDE) {
      const radius = notes[at + RADIUS];
      let dx = notes[at + VX];
      let dz = notes[at + VZ];
      // A slight overlap is let be, and so is a slight push, so that a crowd comes wholly to rest.
      const excess = squeeze[index] - (radius >> 3);
      if (excess > 0 && ((dx | dz) !== 0 || Math.abs(pushX[index]) + Math.abs(pushZ[index]) > radius >> 6)) {
        // Those in a crush slow down, or the ones behind would pack it ever tighter.
        const pace = Math.max(LEAST_PACE, FULL_PACE - (quotient(excess * FULL_PACE, radius + 1) | 0));
        dx = ((dx * pace) >> PACE_BITS) + clamp(pushX[index], -radius, radius);
        dz = ((dz * pace) >> PACE_BITS) + clamp(pushZ[index], -radius, radius);
      }
      dx = clamp(dx, -longest, longest);
      dz = clamp(dz, -longest, longest);
      if (exits[notes[at + CELL]] !== ALL_EXITS) this.slide(index, dx, dz, exits);
      else {
        notes[at + TO_X] = x[index] + dx;
        notes[at + TO_Z] = z[index] + dz;
      }
    }
  }

  /** Writes the new places to the rows. In a loop this small, the engine inlines the rows' checks. */
  write(): void {
    const { rows, notes } = this;
    for (let index = 0; index < rows.length; index++) {
      rows[index].x = notes[index * STRIDE + TO_X];
      rows[index].z = notes[index * STRIDE + TO_Z];
    }
  }

  companyOf(index: number, walker: Walker, journey: Walker['journey']): Company {
    const { grid, notes } = this;
    if (grid.squeeze[index] === 0 && journey !== 'passing') return 'nobody';
    const { x, z, found } = grid;
    const vx = notes[index * STRIDE + VX];
    const vz = notes[index * STRIDE + VZ];
    // Most walkers are among others who go their way, and need no closer look.
    const traffic = this.traffic[notes[index * STRIDE + CELL]];
    if (!(traffic & (SETTLED | headingOf(-vx, -vz)))) return 'others';
    const goalKey = goalKeyOf(walker);
    const count = grid.query(x[index], z[index], notes[index * STRIDE + RADIUS]);
    let company: Company = count > 1 ? 'others' : 'nobody';
    for (let each = 0; each < count; each++) {
      const other = found[each];
      if (notes[other * STRIDE + GOAL_KEY] === goalKey) return 'settled';
      if (notes[other * STRIDE + VX] * vx + notes[other * STRIDE + VZ] * vz >= 0) continue;
      if ((x[other] - x[index]) * vx + (z[other] - z[index]) * vz > 0) company = 'oncoming';
    }
    return company;
  }

  private eject(walker: Walker, ground: Ground): number {
    ({ x: walker.x, z: walker.z } = ground.nearestOpen(walker));
    return this.add(walker, walker.journey, ground);
  }

  /** Moves along x and then along z, never through a side of a cell that has no exit. */
  private slide(index: number, dx: Fixed, dz: Fixed, exits: Uint8Array): void {
    const { cellSize, columns, halfWidth, halfDepth } = this.map;
    const radius = this.notes[index * STRIDE + RADIUS];
    const cell = this.notes[index * STRIDE + CELL];
    const row = quotient(cell, columns) | 0;
    const left = (cell - row * columns) * cellSize - halfWidth;
    const top = row * cellSize - halfDepth;
    let x = this.grid.x[index];
    let z = this.grid.z[index];
    let open = exits[cell];
    x = along(x - left, dx, cellSize, radius, open & WEST, open & EAST) + left;
    open = exits[x < left ? cell - 1 : x < left + cellSize ? cell : cell + 1];
    z = along(z - top, dz, cellSize, radius, open & NORTH, open & SOUTH) + top;
    this.notes[index * STRIDE + TO_X] = x;
    this.notes[index * STRIDE + TO_Z] = z;
  }
}

/** A step along one axis, measured from the cell's low side. */
function along(
  from: Fixed,
  step: Fixed,
  size: Fixed,
  radius: Fixed,
  lowExit: number,
  highExit: number,
): Fixed {
  const margin = Math.min(radius, size >> 1);
  // One that has just come round a corner is too near the wall, and eases out.
  const ease = radius >> 2;
  let to = from + step;
  if (!lowExit) to = Math.max(to, 0, Math.min(from + ease, margin));
  if (!highExit) to = Math.min(to, size - HAIR, Math.max(from - ease, size - HAIR - margin));
  return to;
}

/** A bit for the quarter of the compass that a step points to. Opposite steps never get the same one. */
function headingOf(vx: Fixed, vz: Fixed): number {
  return 1 << (((vx + vz) >>> 31) | (((vx - vz) >>> 31) << 1));
}

/** One word that tells goals apart, nearly always. It is never 0. */
function goalKeyOf({ goalX, goalZ }: Walker): number {
  return ((Math.imul(goalX, 0x9e3779b1) + goalZ) >> 2) | 1;
}
