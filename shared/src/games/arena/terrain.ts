// The map as a height field: each one-unit cell knows the block that stands on it.
import {
  type Box,
  clamp,
  type Fixed,
  MISS,
  type MovingPoint,
  ONE,
  quotient,
  sweepBox,
  type Vector,
} from '@lockstep-arena/shared';
import { blockError, boxOf, checkSpots, surfaceOf } from './blocks.ts';
import { FIGHTER_RADIUS, STEP_HEIGHT } from './body.ts';
import type { Block } from './declaration.ts';
import type { MapSettings } from './map.ts';

/** Shorter than a body is wide, so that no speed carries one through a wall. */
const LONGEST_STRIDE = ONE >> 1;
const HALF_CELL = ONE >> 1;
const UNEVEN = -1;

export class Terrain {
  /** Cells along each side. */
  readonly width: number;
  /** The distance from the centre to each outer wall. */
  readonly edge: Fixed;
  /** The height of the ground in the middle of each cell. */
  readonly heights: Int32Array;
  private readonly blocks: readonly Block[];
  private readonly boxes: readonly Box[];
  /** For each cell, its block's place in `blocks` plus one, or 0 for bare floor. */
  private readonly blockAt: Int16Array;
  private readonly isSloped: Uint8Array;
  /** A shortcut: the height of each cell's north-west corner if all four cells there share it, or UNEVEN. */
  private readonly levels: Int32Array;

  constructor(settings: MapSettings) {
    const { halfSize, blocks } = settings;
    checkSpots(settings);
    this.width = 2 * halfSize;
    this.edge = halfSize * ONE;
    this.blocks = blocks;
    this.boxes = blocks.map(boxOf);
    this.blockAt = new Int16Array(this.width * this.width);
    this.heights = new Int32Array(this.width * this.width);
    this.isSloped = new Uint8Array(this.width * this.width);
    this.levels = new Int32Array(this.width * this.width);
    blocks.forEach((block, index) => {
      this.forEachCell(block, (cell) => {
        if (this.blockAt[cell] !== 0) throw blockError(block, 'overlaps another. Move it, or split it up.');
        this.blockAt[cell] = index + 1;
        this.isSloped[cell] = Number(block.kind === 'ramp');
        this.heights[cell] = surfaceOf(block, this.centreX(cell), this.centreZ(cell));
      });
    });
    for (const block of blocks) {
      const { minX, minZ, maxX, maxZ, top, kind } = block;
      this.forEachCell(
        { minX, minZ, maxX: maxX + 1, maxZ: maxZ + 1 },
        (cell) => (this.levels[cell] = UNEVEN),
      );
      if (kind === 'ramp') continue;
      this.forEachCell({ minX: minX + 1, minZ: minZ + 1, maxX, maxZ }, (cell) => (this.levels[cell] = top));
    }
  }

  /** A point outside the map belongs to the nearest cell. */
  cellAt(x: Fixed, z: Fixed): number {
    return this.lineOf(z) * this.width + this.lineOf(x);
  }

  centreX(cell: number): Fixed {
    return (cell % this.width) * ONE + HALF_CELL - this.edge;
  }

  centreZ(cell: number): Fixed {
    return quotient(cell, this.width) * ONE + HALF_CELL - this.edge;
  }

  blockIn(cell: number): Block | undefined {
    const place = this.blockAt[cell];
    return place === 0 ? undefined : this.blocks[place - 1];
  }

  /** The cell that holds a body up. On the very edge of a block, that is not the one under its middle. */
  cellUnder({ x, y, z }: Readonly<Vector>): number {
    let best = this.cellAt(x, z);
    for (let corner = 0; corner < 4; corner++) {
      const cell = this.cellAt(
        x + (corner & 1 ? FIGHTER_RADIUS : -FIGHTER_RADIUS),
        z + (corner & 2 ? FIGHTER_RADIUS : -FIGHTER_RADIUS),
      );
      const height = this.surfaceIn(cell, x, z);
      if (height <= y && height > this.surfaceIn(best, x, z) + STEP_HEIGHT) best = cell;
    }
    return best;
  }

  /** The height of the ground at a point. */
  heightAt(x: Fixed, z: Fixed): Fixed {
    return this.surfaceIn(this.cellAt(x, z), x, z);
  }

  /** The highest ground under a body's square footprint, which is under one cell wide. */
  floorUnder(x: Fixed, z: Fixed, radius: Fixed): Fixed {
    const level = this.levels[this.cellAt(x + HALF_CELL, z + HALF_CELL)];
    return level === UNEVEN ? this.unevenFloorUnder(x, z, radius) : level;
  }

  private unevenFloorUnder(x: Fixed, z: Fixed, radius: Fixed): Fixed {
    const left = this.lineOf(x - radius);
    const right = this.lineOf(x + radius);
    const top = this.lineOf(z - radius) * this.width;
    const bottom = this.lineOf(z + radius) * this.width;
    return Math.max(
      this.surfaceIn(top + left, x, z),
      this.surfaceIn(top + right, x, z),
      this.surfaceIn(bottom + left, x, z),
      this.surfaceIn(bottom + right, x, z),
    );
  }

  /** Moves a body up any step and along any wall, but never down. Returns the floor under it. */
  slide(body: Vector, dx: Fixed, dz: Fixed, radius: Fixed): Fixed {
    if (Math.abs(dx) > LONGEST_STRIDE || Math.abs(dz) > LONGEST_STRIDE)
      return this.slideInHalves(body, dx, dz, radius);
    const limit = this.edge - radius;
    const x = clamp(body.x + dx, -limit, limit);
    const z = clamp(body.z + dz, -limit, limit);
    const floor = this.floorUnder(x, z, radius);
    if (floor > body.y) {
      if (floor > body.y + STEP_HEIGHT) return this.slideAlongWall(body, x, z, radius);
      body.y = floor;
    }
    body.x = x;
    body.z = z;
    return floor;
  }

  /** The share of a point's move that it makes before it hits a block or the floor, or MISS. */
  sweep(point: Readonly<MovingPoint>): Fixed {
    const { x, y, z, vx, vy, vz } = point;
    const minX = Math.min(x, x + vx);
    const maxX = Math.max(x, x + vx);
    const minZ = Math.min(z, z + vz);
    const maxZ = Math.max(z, z + vz);
    let first = y + vy < 0 ? quotient(y * ONE, -vy) : MISS;
    for (let index = 0; index < this.boxes.length; index++) {
      const box = this.boxes[index];
      if (box.maxX < minX || box.minX > maxX || box.maxZ < minZ || box.minZ > maxZ) continue;
      first = Math.min(first, sweepBox(point, box));
    }
    return first;
  }

  private slideInHalves(body: Vector, dx: Fixed, dz: Fixed, radius: Fixed): Fixed {
    this.slide(body, dx >> 1, dz >> 1, radius);
    return this.slide(body, dx - (dx >> 1), dz - (dz >> 1), radius);
  }

  private slideAlongWall(body: Vector, x: Fixed, z: Fixed, radius: Fixed): Fixed {
    const highest = body.y + STEP_HEIGHT;
    if (x !== body.x && this.floorUnder(x, body.z, radius) <= highest) body.x = x;
    else if (this.floorUnder(body.x, z, radius) <= highest) body.z = z;
    const floor = this.floorUnder(body.x, body.z, radius);
    body.y = Math.max(body.y, floor);
    return floor;
  }

  private forEachCell(
    area: Pick<Block, 'minX' | 'minZ' | 'maxX' | 'maxZ'>,
    visit: (cell: number) => void,
  ): void {
    const half = this.width >> 1;
    for (let z = Math.max(-half, area.minZ); z < Math.min(half, area.maxZ); z++) {
      for (let x = Math.max(-half, area.minX); x < Math.min(half, area.maxX); x++) {
        visit((z + half) * this.width + x + half);
      }
    }
  }

  private lineOf(coordinate: Fixed): number {
    return clamp((coordinate + this.edge) >> 16, 0, this.width - 1);
  }

  private surfaceIn(cell: number, x: Fixed, z: Fixed): Fixed {
    return this.isSloped[cell] ? surfaceOf(this.blocks[this.blockAt[cell] - 1], x, z) : this.heights[cell];
  }
}
