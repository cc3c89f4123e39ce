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
} from '../../index.ts';
import { FIGHTER_RADIUS, STEP_HEIGHT } from './body.ts';
import type { Block, Settings } from './declaration.ts';

/** The height of a block's surface at the point of it that is nearest to (x, z). */
export function surfaceOf(block: Block, x: Fixed, z: Fixed): Fixed {
  if (block.kind !== 'ramp') return block.top;
  const isAlongX = block.rises === 'east' || block.rises === 'west';
  const run = (isAlongX ? block.maxX - block.minX : block.maxZ - block.minZ) * ONE;
  const along = clamp(isAlongX ? x - block.minX * ONE : z - block.minZ * ONE, 0, run);
  const climbed = block.rises === 'east' || block.rises === 'south' ? along : run - along;
  return block.low + quotient((block.top - block.low) * climbed, run);
}

function boxOf(block: Block): Box {
  const [minX, maxX, minZ, maxZ] = [block.minX * ONE, block.maxX * ONE, block.minZ * ONE, block.maxZ * ONE];
  if (minX >= maxX || minZ >= maxZ) {
    throw new RangeError(`The block at (${block.minX}, ${block.minZ}) is empty. Put each max above its min.`);
  }
  const top = surfaceOf(block, minX, minZ);
  const slopeX = surfaceOf(block, minX + ONE, minZ) - top;
  const slopeZ = surfaceOf(block, minX, minZ + ONE) - top;
  return { minX, maxX, minZ, maxZ, bottom: -ONE, top, slopeX, slopeZ };
}

/** Shorter than a body is wide, so that no speed carries one through a wall. */
const LONGEST_STRIDE = ONE >> 1;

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

  constructor({ halfSize, blocks }: Settings) {
    this.width = 2 * halfSize;
    this.edge = halfSize * ONE;
    this.blocks = blocks;
    this.boxes = blocks.map(boxOf);
    this.blockAt = new Int16Array(this.width * this.width);
    this.heights = new Int32Array(this.width * this.width);
    blocks.forEach((block, index) => {
      for (let z = block.minZ * ONE + (ONE >> 1); z < block.maxZ * ONE; z += ONE) {
        for (let x = block.minX * ONE + (ONE >> 1); x < block.maxX * ONE; x += ONE) {
          if (Math.abs(x) > this.edge || Math.abs(z) > this.edge) continue;
          this.blockAt[this.cellAt(x, z)] = index + 1;
          this.heights[this.cellAt(x, z)] = surfaceOf(block, x, z);
        }
      }
    });
  }

  /** A point outside the map belongs to the nearest cell. */
  cellAt(x: Fixed, z: Fixed): number {
    const last = this.width - 1;
    return clamp((z + this.edge) >> 16, 0, last) * this.width + clamp((x + this.edge) >> 16, 0, last);
  }

  centreX(cell: number): Fixed {
    return (cell % this.width) * ONE + (ONE >> 1) - this.edge;
  }

  centreZ(cell: number): Fixed {
    return quotient(cell, this.width) * ONE + (ONE >> 1) - this.edge;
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

  /** The highest ground under a body's square footprint. */
  floorUnder(x: Fixed, z: Fixed, radius: Fixed): Fixed {
    const first = this.cellAt(x - radius, z - radius);
    const last = this.cellAt(x + radius, z + radius);
    const columns = (last - first) % this.width;
    let floor = 0;
    for (let row = first; row <= last; row += this.width) {
      for (let cell = row; cell <= row + columns; cell++) floor = Math.max(floor, this.surfaceIn(cell, x, z));
    }
    return floor;
  }

  /** Moves a body over the ground, up any step and along any wall. It does not fall. */
  slide(body: Vector, dx: Fixed, dz: Fixed, radius: Fixed): void {
    const strides = quotient(Math.max(Math.abs(dx), Math.abs(dz)), LONGEST_STRIDE) + 1;
    const limit = this.edge - radius;
    let { x, y, z } = body;
    for (let stride = 0; stride < strides; stride++) {
      const nextX = clamp(x + quotient(dx, strides), -limit, limit);
      const nextZ = clamp(z + quotient(dz, strides), -limit, limit);
      let floor = this.floorUnder(nextX, nextZ, radius);
      if (floor <= y + STEP_HEIGHT) {
        x = nextX;
        z = nextZ;
      } else if ((floor = this.floorUnder(nextX, z, radius)) <= y + STEP_HEIGHT) x = nextX;
      else if ((floor = this.floorUnder(x, nextZ, radius)) <= y + STEP_HEIGHT) z = nextZ;
      else break;
      y = Math.max(y, floor);
    }
    body.x = x;
    body.y = y;
    body.z = z;
  }

  /** The share of a point's move that it makes before it hits a block or the floor, or MISS. */
  sweep(point: Readonly<MovingPoint>): Fixed {
    const { x, y, z, vx, vy, vz } = point;
    const minX = Math.min(x, x + vx);
    const maxX = Math.max(x, x + vx);
    const minZ = Math.min(z, z + vz);
    const maxZ = Math.max(z, z + vz);
    let first = y + vy < 0 ? quotient(y * ONE, -vy) : MISS;
    for (const box of this.boxes) {
      if (box.maxX < minX || box.minX > maxX || box.maxZ < minZ || box.minZ > maxZ) continue;
      first = Math.min(first, sweepBox(point, box));
    }
    return first;
  }

  private surfaceIn(cell: number, x: Fixed, z: Fixed): Fixed {
    const block = this.blockIn(cell);
    return block ? surfaceOf(block, x, z) : 0;
  }
}
