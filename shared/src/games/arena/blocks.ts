import { type Box, clamp, type Fixed, ONE, quotient } from '@lockstep-arena/shared';
import type { Block } from './declaration.ts';
import type { MapSettings } from './map.ts';

/** The height of a block's surface at the point of it that is nearest to (x, z). */
export function surfaceOf(block: Block, x: Fixed, z: Fixed): Fixed {
  if (block.kind !== 'ramp') return block.top;
  const isAlongX = block.rises === 'east' || block.rises === 'west';
  const run = (isAlongX ? block.maxX - block.minX : block.maxZ - block.minZ) * ONE;
  const along = clamp(isAlongX ? x - block.minX * ONE : z - block.minZ * ONE, 0, run);
  const climbed = block.rises === 'east' || block.rises === 'south' ? along : run - along;
  return block.low + quotient((block.top - block.low) * climbed, run);
}

export function blockError({ minX, minZ }: Block, fault: string): RangeError {
  return new RangeError(`The block at (${minX}, ${minZ}) ${fault}`);
}

export function boxOf(block: Block): Box {
  const [minX, maxX, minZ, maxZ] = [block.minX * ONE, block.maxX * ONE, block.minZ * ONE, block.maxZ * ONE];
  if (minX >= maxX || minZ >= maxZ) throw blockError(block, 'is empty. Put each max above its min.');
  const top = surfaceOf(block, minX, minZ);
  const slopeX = surfaceOf(block, minX + ONE, minZ) - top;
  const slopeZ = surfaceOf(block, minX, minZ + ONE) - top;
  return { minX, maxX, minZ, maxZ, bottom: -ONE, top, slopeX, slopeZ };
}

export function checkSpots({ halfSize, spawns, camp, pickupSpots, pads }: MapSettings): void {
  const targets = pads.map(({ toX, toZ }) => ({ x: toX, z: toZ }));
  for (const { x, z } of [...spawns, ...camp, ...pickupSpots, ...pads, ...targets]) {
    if (Math.max(Math.abs(x), Math.abs(z)) < halfSize) continue;
    throw new RangeError(`The spot at (${x}, ${z}) is off the map. Move it in, or raise halfSize.`);
  }
}
