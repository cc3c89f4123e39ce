import { fixed, fx, oneOf, type ValuesOf, type Vector } from '@lockstep-arena/shared';
import { type BodyTraits, box, hull } from '@lockstep-arena/shared/physics';

export const GOAL_X = fx(22);
export const BLOCK = {
  kind: oneOf('floor', 'wall', 'ramp', 'goal', 'spinner'),
  width: fixed,
  height: fixed,
  depth: fixed,
};
export type Block = Readonly<ValuesOf<typeof BLOCK> & Vector>;

/** In whole units, standing on `bottom`. */
function block(kind: Block['kind'], x: number, z: number, size: number[], bottom = 0): Block {
  const [width, height, depth] = size.map((side) => fx(side));
  return { kind, x: fx(x), y: fx(bottom) + (height >> 1), z: fx(z), width, height, depth };
}

/** The other half is this one, turned round. */
export const HALF_PITCH = [
  block('floor', 14, 0, [28, 2, 30], -2),
  block('wall', 0, 14, [44, 20, 2]),
  block('wall', 24, 10, [4, 20, 10]),
  block('wall', 24, -10, [4, 20, 10]),
  block('wall', 27, 0, [2, 20, 14]),
  block('goal', 25, 0, [2, 20, 10]),
  block('ramp', 0, 11, [18, 3, 4]),
  block('spinner', 16, 0, [6, 1, 1]),
];

export function traitsOfBlock({ kind, width, height, depth }: Block): BodyTraits {
  const type = kind === 'spinner' ? 'kinematic' : 'fixed';
  if (kind !== 'ramp') return { type, shape: box(width, height, depth), isSensor: kind === 'goal' };
  // A ramp rises from both ends to a ridge in the middle.
  const [x, y] = [width >> 1, height >> 1];
  const side = (z: number): Vector[] => [
    { x: -x, y: -y, z },
    { x, y: -y, z },
    { x: 0, y, z },
  ];
  return { type, shape: hull([...side(depth >> 1), ...side(-depth >> 1)]) };
}
