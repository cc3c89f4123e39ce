// The map as a height field: each one-unit cell knows the block that stands on it.
import { clamp, type Fixed, ONE, quotient } from '../../index.ts';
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

export class Terrain {
  /** Cells along each side. */
  readonly width: number;
  /** The distance from the centre to each outer wall. */
  readonly edge: Fixed;
  private readonly blocks: readonly Block[];
  /** For each cell, its block's place in `blocks` plus one, or 0 for bare floor. */
  private readonly blockAt: Int16Array;

  constructor({ halfSize, blocks }: Settings) {
    this.width = 2 * halfSize;
    this.edge = halfSize * ONE;
    this.blocks = blocks;
    this.blockAt = new Int16Array(this.width * this.width);
    blocks.forEach(({ minX, maxX, minZ, maxZ }, index) => {
      for (let z = minZ; z < maxZ; z++) {
        for (let x = minX; x < maxX; x++) this.blockAt[this.cellAt(x * ONE, z * ONE)] = index + 1;
      }
    });
  }

  /** A point outside the map belongs to the nearest cell. */
  cellAt(x: Fixed, z: Fixed): number {
    const last = this.width - 1;
    return clamp((z + this.edge) >> 16, 0, last) * this.width + clamp((x + this.edge) >> 16, 0, last);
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

  private surfaceIn(cell: number, x: Fixed, z: Fixed): Fixed {
    const place = this.blockAt[cell];
    return place === 0 ? 0 : surfaceOf(this.blocks[place - 1], x, z);
  }
}
