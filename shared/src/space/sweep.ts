// A sweep tests a point's whole move, so that nothing is too fast to hit a thin thing.
// Each returns the share of the move made before the hit, from 0 to ONE, or MISS. Y is up.
import { type Fixed, mul, ONE } from '../math/fixed.ts';
import { clamp, integerRoot, quotient } from '../math/integer.ts';
import { length, type Vector } from '../math/vector.ts';

/** Greater than any hit, so that `Math.min` finds the first of several. */
export const MISS: Fixed = ONE + 1;

/** A point and its move. Distances up to 1,000 units are exact. */
export interface MovingPoint extends Vector {
  vx: Fixed;
  vy: Fixed;
  vz: Fixed;
}

/** A box along the axes. A slope tilts its top, which makes a ramp. */
export interface Box {
  readonly minX: Fixed;
  readonly maxX: Fixed;
  readonly minZ: Fixed;
  readonly maxZ: Fixed;
  readonly bottom: Fixed;
  /** The height of the corner at (minX, minZ). */
  readonly top: Fixed;
  /** How far the top rises for each unit along x, and along z. */
  readonly slopeX: Fixed;
  readonly slopeZ: Fixed;
}

export function sweepBox(point: Readonly<MovingPoint>, box: Box): Fixed {
  const { x, y, z, vx, vy, vz } = point;
  const overTop = y - box.top - mul(x - box.minX, box.slopeX) - mul(z - box.minZ, box.slopeZ);
  const climb = vy - mul(vx, box.slopeX) - mul(vz, box.slopeZ);
  const entry = Math.max(
    Math.max(enters(box.minX - x, -vx), enters(x - box.maxX, vx)),
    Math.max(enters(box.minZ - z, -vz), enters(z - box.maxZ, vz)),
    Math.max(enters(box.bottom - y, -vy), enters(overTop, climb)),
  );
  if (entry === MISS) return MISS;
  const exit = Math.min(
    Math.min(leaves(box.minX - x, -vx), leaves(x - box.maxX, vx)),
    Math.min(leaves(box.minZ - z, -vz), leaves(z - box.maxZ, vz)),
    Math.min(leaves(box.bottom - y, -vy), leaves(overTop, climb)),
  );
  return entry <= exit ? entry : MISS;
}

/** Against an upright cylinder that stands on `base`. */
export function sweepCylinder(
  point: Readonly<MovingPoint>,
  base: Readonly<Vector>,
  radius: Fixed,
  height: Fixed,
): Fixed {
  const { vx, vy, vz } = point;
  const dx = base.x - point.x;
  const dz = base.z - point.z;
  if (Math.abs(dx) > Math.abs(vx) + radius || Math.abs(dz) > Math.abs(vz) + radius) return MISS;
  const run = length(vx, vz);
  const along = run === 0 ? 0 : quotient(dx * vx + dz * vz, run);
  const across = run === 0 ? length(dx, dz) : quotient(dx * vz - dz * vx, run);
  if (Math.abs(across) > radius) return MISS;
  const halfChord = integerRoot(radius * radius - across * across);
  const under = base.y - point.y;
  const entry = Math.max(
    Math.max(enters(along - halfChord, -run), enters(-along - halfChord, run)),
    Math.max(enters(under, -vy), enters(-under - height, vy)),
  );
  const exit = Math.min(leaves(-along - halfChord, run), leaves(under, -vy), leaves(-under - height, vy));
  return entry <= exit ? entry : MISS;
}

// A solid is what lies behind all of its faces. The point starts `gap` in front of a face,
// and the move adds `change` to that. It is inside from the last entry to the first exit.

function enters(gap: Fixed, change: Fixed): Fixed {
  if (gap <= 0) return 0;
  return gap + change > 0 ? MISS : quotient(gap * ONE, -change);
}

function leaves(gap: Fixed, change: Fixed): Fixed {
  return change <= 0 ? ONE : clamp(quotient(-gap * ONE, change), -1, ONE);
}
