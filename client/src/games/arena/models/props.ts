import { toFloat } from '@lockstep-arena/shared';
import { type Block, type Pad, PAD_RADIUS } from '@lockstep-arena/shared/games/arena/index.ts';
import type { Ground } from '../arena-view.ts';
import { PALETTE } from '../palette.ts';
import { glowing, type ModelPart, part, scatter } from './parts.ts';

const LAMP_SPACING = 8;
const CRAG_COUNT = 70;
const CLUMPS_PER_BLOCK = 3;
const LEAVES = [0, 1, 2, 3, 4];

export function padParts(pads: readonly Pad[], ground: Ground): ModelPart[] {
  const width = 2 * toFloat(PAD_RADIUS);
  return pads.flatMap(({ x, z }) => [
    part('drum', PALETTE.cover, [x, ground(x, z), z], [width * 1.2, 0.16, width * 1.2]),
    part('hoop', glowing(PALETTE.pad), [x, ground(x, z) + 0.08, z], [width * 0.9, 0.6, width * 0.9]),
  ]);
}

/** A low wall with lamps marks the edge, above a cliff. */
export function rimParts(half: number): ModelPart[] {
  const edge = half + 0.5;
  const parts: ModelPart[] = [];
  for (const side of [-edge, edge]) {
    parts.push(part('box', PALETTE.wall, [0, -0.4, side], [2 * edge, 1.8, 1]));
    parts.push(part('box', PALETTE.wall, [side, -0.4, 0], [1, 1.8, 2 * edge]));
    for (let along = -half; along <= half; along += LAMP_SPACING) {
      for (const [x, z] of [
        [along, side * 1.01],
        [side * 1.01, along],
      ]) {
        parts.push(part('box', PALETTE.tower, [x, -1.5, z], [1.5, 5, 1.5]));
        parts.push(part('gem', glowing(PALETTE.lamp), [x, 1.7, z], [0.7, 1.1, 0.7]));
      }
    }
  }
  return [...parts, part('box', PALETTE.rock, [0, -21, half], [2 * half, 40, 1])];
}

/** Columns of rock stand in the haze all round. */
export function cragParts(half: number): ModelPart[] {
  return Array.from({ length: CRAG_COUNT }, (_, index) => {
    const [x, z] = [Math.cos, Math.sin].map((wave) => wave((index / CRAG_COUNT) * 2 * Math.PI));
    const reach = (half + 6 + scatter(index, 1) * 22) / Math.max(Math.abs(x), Math.abs(z));
    const width = 3 + scatter(index, 2) * 4;
    return part(
      'drum',
      PALETTE.rock,
      [x * reach, -34 - scatter(index, 3) * 16, z * reach],
      [width, 60, width],
    );
  });
}

/** Weeds and rubble at the foot of the blocks, too low to be taken for cover or for a monster. */
export function weedParts(blocks: readonly Block[], ground: Ground): ModelPart[] {
  return Array.from({ length: blocks.length * CLUMPS_PER_BLOCK }, (_, index): ModelPart[] => {
    const { minX, maxX, minZ, maxZ } = blocks[index % blocks.length];
    const along = scatter(index, 4);
    const side = scatter(index, 5);
    const x = side < 0.5 ? minX + along * (maxX - minX) : side < 0.75 ? minX - 0.4 : maxX + 0.4;
    const z = side < 0.5 ? maxZ + 0.4 : minZ + along * (maxZ - minZ);
    if (ground(x, z) > 0) return [];
    if (index % 4 === 0) return [part('ball', PALETTE.rock, [x, 0.05, z], [0.6, 0.4, 0.5], [0, index, 0])];
    return LEAVES.map((leaf) => {
      const turn = index + (leaf / LEAVES.length) * 2 * Math.PI;
      const at = [x - Math.cos(turn) * 0.22, 0.25, z + Math.sin(turn) * 0.22] as const;
      return part('spike', PALETTE.weed, at, [0.24, 0.55 + scatter(index, leaf) * 0.4, 0.24], [0, turn, 0.6]);
    });
  }).flat();
}
