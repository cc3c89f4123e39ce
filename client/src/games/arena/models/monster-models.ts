import type { Monster } from '@lockstep-arena/shared/games/arena/index.ts';
import { PALETTE } from '../palette.ts';
import { glowing, pair, type ModelPart, part } from './parts.ts';

const { swarmer, spitter, brute, bone, joint } = PALETTE;
const eye = glowing(PALETTE.eye);
const venom = glowing(PALETTE.spit);
const ember = glowing(PALETTE.danger);

type Models = Readonly<Record<Monster['kind'], ModelPart[]>>;

export const MONSTER_MODELS: Models = {
  swarmer: [
    part('ball', swarmer, [-0.06, 0.45, 0], [0.72, 0.58, 0.64]),
    part('gem', joint, [0.28, 0.42, 0], [0.46, 0.42, 0.5]),
    ...pair('spike', eye, [0.38, 0.56, 0.11], [0.15, 0.17, 0.15], [0, 0, -0.7]),
    ...pair('spike', bone, [0.12, 0.8, 0.22], [0.14, 0.4, 0.14], [0.45, 0, -0.4]),
    ...pair('spike', joint, [0, 0.17, 0.3], [0.3, 0.42, 0.16], [2.6, 0, 0]),
  ],
  spitter: [
    part('ball', spitter, [-0.05, 0.5, 0], [0.9, 0.85, 0.9]),
    part('ball', spitter, [0.12, 1.1, 0], [0.5, 0.55, 0.5]),
    part('spike', joint, [0.42, 1.15, 0], [0.42, 0.5, 0.42], [0, 0, 1.6]),
    part('gem', venom, [0.62, 1.15, 0], [0.22, 0.26, 0.26]),
    ...pair('gem', venom, [-0.25, 0.85, 0.25], [0.32, 0.42, 0.32]),
  ],
  brute: [
    part('ball', brute, [-0.1, 1.4, 0], [1.5, 1.7, 1.7]),
    part('ball', joint, [0.6, 1.8, 0], [0.75, 0.7, 0.75]),
    ...pair('gem', eye, [0.92, 1.92, 0.17], [0.2, 0.18, 0.22]),
    ...pair('spike', bone, [0.6, 2.35, 0.45], [0.3, 0.9, 0.3], [0.6, 0, -0.3]),
    ...pair('ball', brute, [0.4, 0.7, 0.9], [0.8, 1.1, 0.7]),
    ...pair('box', joint, [-0.2, 0.35, 0.4], [0.5, 0.7, 0.45]),
    ...pair('spike', ember, [-0.45, 2.25, 0.3], [0.4, 0.7, 0.4], [0.3, 0, 0.5]),
  ],
};

/** A few triangles each, for a device that draws without a GPU. */
export const PLAIN_MONSTER_MODELS: Models = {
  swarmer: [part('spike', swarmer, [0, 0.4, 0], [1.15, 0.6, 1.15], [0, Math.PI / 2, 0])],
  spitter: [part('gem', spitter, [0, 0.7, 0], [1, 1.5, 1])],
  brute: [part('gem', brute, [0, 1.2, 0], [2, 2.6, 2]), part('spike', ember, [0.5, 2, 0], [0.6, 0.8, 0.6])],
};
