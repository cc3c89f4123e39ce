// Each model faces +x. White and grey parts take the side's colour.
import { modelOf, type Part } from '@lockstep-arena/client/strategy';

const [SIDE, SHADE] = ['#ffffff', '#b8b8b8'];
const [STEEL, WOOD, SKIN, STONE, SLATE] = ['#e4eaf6', '#7a4e34', '#f3c9a0', '#dccdb2', '#9b8f8c'];
const corners = (part: (x: number, z: number) => Part[]): Part[] =>
  [-1, 1].flatMap((x) => [...part(x, -1), ...part(x, 1)]);

export const UNIT_MODELS = {
  pike: modelOf(
    ['drum', SIDE, [0, 0.55, 0], [0.75, 1.1, 0.8]],
    ['ball', STEEL, [0, 1.35, 0], [0.55, 0.58, 0.55]],
    ['gem', SHADE, [0.4, 0.7, -0.2], [0.2, 1.1, 0.8]],
    ['gem', STEEL, [0.55, 1.4, 0.42], [0.16, 3, 0.16], 0.55],
  ),
  archer: modelOf(
    ['cone', SHADE, [0, 0.65, 0], [0.95, 1.3, 0.95]],
    ['gem', SKIN, [0.08, 1.15, 0], [0.55, 0.6, 0.55]],
    ['cone', SIDE, [-0.06, 1.5, 0], [0.65, 0.55, 0.65], -0.3],
    ['gem', '#e0a458', [0.5, 1.25, 0.1], [0.16, 0.95, 0.16], -0.45],
    ['gem', '#e0a458', [0.5, 0.6, 0.1], [0.16, 0.95, 0.16], 0.45],
  ),
  rider: modelOf(
    ['box', WOOD, [0, 0.7, 0], [1.4, 0.5, 0.45]],
    ['box', WOOD, [0.8, 1.1, 0], [0.32, 0.85, 0.3], 0.7],
    ['box', WOOD, [0.5, 0.25, 0], [0.18, 0.55, 0.4], -0.3],
    ['box', WOOD, [-0.55, 0.25, 0], [0.18, 0.55, 0.4], 0.3],
    ['box', SHADE, [-0.05, 0.72, 0], [0.85, 0.58, 0.62]],
    ['ball', SIDE, [-0.05, 1.35, 0], [0.6, 0.9, 0.7]],
    ['gem', STEEL, [0, 1.95, 0], [0.5, 0.6, 0.5]],
  ),
};

/** For thousands on a weak device. */
export const PAWN = modelOf(['gem', SIDE, [0, 0.7, 0], [1.1, 1.8, 1]]);

export const BUILDING_MODELS = {
  wall: modelOf(
    ['box', STONE, [0, 0.8, 0], [2.95, 1.6, 2.95]],
    ['box', SHADE, [0, 1.6, 0], [2, 0.15, 2]],
    ...corners((x, z) => [['box', STONE, [1.1 * x, 1.85, 1.1 * z], [0.75, 0.5, 0.75]]]),
  ),
  tower: modelOf(
    ['drum', SLATE, [0, 0.4, 0], [3.1, 0.8, 3.1]],
    ['drum', STONE, [0, 2.2, 0], [2.3, 3.6, 2.3]],
    ['drum', WOOD, [0, 4.1, 0], [3, 0.7, 3]],
    ['cone', SIDE, [0, 5.5, 0], [3.3, 2.1, 3.3]],
  ),
  base: modelOf(
    ['box', SLATE, [0, 1.2, 0], [7.6, 2.4, 7.6]],
    ['box', WOOD, [0, 0.9, 0], [2, 1.8, 7.8]],
    ['drum', STONE, [0, 3.8, 0], [4.4, 3.6, 4.4]],
    ['cone', SIDE, [0, 7, 0], [5.6, 3, 5.6]],
    ...corners((x, z) => [
      ['drum', STONE, [3.4 * x, 1.7, 3.4 * z], [2.2, 3.4, 2.2]],
      ['cone', SIDE, [3.4 * x, 4.3, 3.4 * z], [2.7, 1.8, 2.7]],
    ]),
  ),
};

export const PROP_MODELS = {
  pole: modelOf(
    ['drum', STEEL, [0, 2.5, 0], [0.2, 5, 0.2]],
    ['gem', '#ffd84a', [0, 5.2, 0], [0.6, 0.7, 0.6]],
  ),
  flag: modelOf(['box', SIDE, [1.15, 0, 0], [2.2, 1.4, 0.15], 0]),
  stone: modelOf(['box', SIDE, [0, 0.06, 0], [0.6, 0.12, 1.05]]),
  crag: modelOf(['ball', SIDE, [0, 0.6, 0], [4.1, 3.6, 4.1]]),
  pine: modelOf(['cone', SHADE, [0, 1.7, 0], [3, 3, 3]], ['cone', SIDE, [0, 3.3, 0], [2.1, 2.6, 2.1]]),
};

/** Never drawn: a pole and its flag, as wide as a finger needs them. */
export const FLAG_OUTLINE = modelOf(['box', SIDE, [0.9, 2.8, 0], [3.4, 5.6, 0.4]]);

export const RALLY_MODEL = modelOf(
  ['drum', STEEL, [0, 1.4, 0], [0.15, 2.8, 0.15]],
  ['cone', SIDE, [0.8, 2.3, 0], [1, 1.6, 0.2], Math.PI / 2],
);
export const HAMMER_MODEL = modelOf(
  ['box', '#e0a458', [0, 1.4, 0], [0.3, 2.8, 0.3], 0.5],
  ['box', STEEL, [0.6, 2.5, 0], [1.7, 0.8, 0.8], 0.5],
);
