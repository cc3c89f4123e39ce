// Every monster walks on a footprint that fits a path one cell wide. A brute is wider, so it is eased off walls.
import { clamp, type Fixed, length, ONE, rescale } from '@lockstep-arena/shared';
import { MONSTER_FOOTPRINT, STEP_HEIGHT } from '../body.ts';
import type { Monster } from '../declaration.ts';
import type { ArenaTick } from '../scratch.ts';
import type { Terrain } from '../terrain.ts';

// The eight cells round a brute's own: four sides, and then the corner after each side.
const AROUND_X = [1, 0, -1, 0, 1, -1, -1, 1];
const AROUND_Z = [0, 1, 0, -1, 1, 1, -1, -1];
// A bit for each of those.
const EAST = 0b1001_0001;
const SOUTH = 0b0011_0010;
const WEST = 0b0110_0100;
const NORTH = 0b1100_1000;

export function keepBrutesOffWalls({ scratch: { horde, terrain } }: ArenaTick): void {
  const { radius } = horde.traits.brute;
  for (let place = 0; place < horde.bruteCount; place++) {
    const brute = horde.brutes[place];
    const walls = wallsRound(terrain, brute);
    // It squeezes through a gap that is too narrow for it, or the gap would be a refuge.
    if (walls === 0 || (walls & EAST && walls & WEST) || (walls & NORTH && walls & SOUTH)) continue;
    for (let way = 0; way < AROUND_X.length; way++) {
      if (walls & (1 << way)) stepClear(terrain, brute, way, radius);
    }
  }
}

/** A corner counts only where it juts out, and not as more of a wall that is beside the brute. */
function wallsRound(terrain: Terrain, { x, y, z }: Monster): number {
  let walls = 0;
  for (let way = 0; way < AROUND_X.length; way++) {
    if (way >= 4 && walls & ((1 << (way - 4)) | (1 << ((way - 3) % 4)))) continue;
    const wallX = x + toCell(x, AROUND_X[way]);
    const wallZ = z + toCell(z, AROUND_Z[way]);
    const isOutside =
      clamp(wallX, -terrain.edge, terrain.edge - 1) !== wallX ||
      clamp(wallZ, -terrain.edge, terrain.edge - 1) !== wallZ;
    if (isOutside || terrain.heightAt(wallX, wallZ) > y + STEP_HEIGHT) walls |= 1 << way;
  }
  return walls;
}

/** Along one axis, the offset to the nearest point of the next cell, the last one, or for a step of 0 this one. */
function toCell(at: Fixed, step: number): Fixed {
  const inCell = at & (ONE - 1);
  return step > 0 ? ONE - inCell : step < 0 ? -inCell - 1 : 0;
}

function stepClear(terrain: Terrain, brute: Monster, way: number, radius: Fixed): void {
  const dx = toCell(brute.x, AROUND_X[way]);
  const dz = toCell(brute.z, AROUND_Z[way]);
  const distance = length(dx, dz);
  if (distance >= radius) return;
  const step = distance - radius;
  terrain.slide(brute, rescale(dx, distance, step), rescale(dz, distance, step), MONSTER_FOOTPRINT);
}
