import { type Angle, clamp, cos, type Fixed, length, mul, ONE, rescale, sin } from '@lockstep-arena/shared';
import type { rotation, ValuesOf, Vector } from '@lockstep-arena/shared';

/** A unit quaternion. Any row with the `rotation` fields is one. */
export type Rotation = ValuesOf<typeof rotation>;

export const UNTURNED: Readonly<Rotation> = { qx: 0, qy: 0, qz: 0, qw: ONE };

/** Anticlockwise, as seen from the axis's tip. So a row that faces `angle` is turned by `-angle` around y. */
export function rotationAround(axis: 'x' | 'y' | 'z', angle: Angle): Rotation {
  return { ...UNTURNED, [`q${axis}`]: sin(angle >> 1), qw: cos(angle >> 1) };
}

/** Turns by `first`, and then by `second`. */
export function combine(first: Readonly<Rotation>, second: Readonly<Rotation>): Rotation {
  const [a, b] = [second, first];
  return normalized(
    mul(a.qw, b.qx) + mul(a.qx, b.qw) + mul(a.qy, b.qz) - mul(a.qz, b.qy),
    mul(a.qw, b.qy) - mul(a.qx, b.qz) + mul(a.qy, b.qw) + mul(a.qz, b.qx),
    mul(a.qw, b.qz) + mul(a.qx, b.qy) - mul(a.qy, b.qx) + mul(a.qz, b.qw),
    mul(a.qw, b.qw) - mul(a.qx, b.qx) - mul(a.qy, b.qy) - mul(a.qz, b.qz),
  );
}

export function inverse({ qx, qy, qz, qw }: Readonly<Rotation>): Rotation {
  return { qx: 0 - qx, qy: 0 - qy, qz: 0 - qz, qw };
}

/** Where a vector of a body's own points in the world: `rotate({ x: ONE, y: 0, z: 0 }, car)`. */
export function rotate(vector: Readonly<Vector>, { qx, qy, qz, qw }: Readonly<Rotation>): Vector {
  const axis = { x: qx, y: qy, z: qz };
  const once = cross(axis, vector);
  const twice = cross(axis, once);
  return {
    x: vector.x + 2 * (mul(qw, once.x) + twice.x),
    y: vector.y + 2 * (mul(qw, once.y) + twice.y),
    z: vector.z + 2 * (mul(qw, once.z) + twice.z),
  };
}

/** The shortest turn that points the x axis along a direction. */
export function rotationToward({ x, y, z }: Readonly<Vector>): Rotation {
  if (y === 0 && z === 0) return x < 0 ? { ...UNTURNED, qy: ONE, qw: 0 } : UNTURNED;
  return normalized(0, -z, y, length(x, y, z) + x);
}

function cross(a: Readonly<Vector>, b: Readonly<Vector>): Vector {
  return {
    x: mul(a.y, b.z) - mul(a.z, b.y),
    y: mul(a.z, b.x) - mul(a.x, b.z),
    z: mul(a.x, b.y) - mul(a.y, b.x),
  };
}

function normalized(x: Fixed, y: Fixed, z: Fixed, w: Fixed): Rotation {
  const size = length(length(x, y), length(z, w));
  const [qx, qy, qz, qw] = [x, y, z, w].map((part) => clamp(rescale(part, size, ONE), -ONE, ONE));
  return { qx, qy, qz, qw };
}
