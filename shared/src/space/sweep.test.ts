import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fx, ONE } from '../math/fixed.ts';
import { type Box, MISS, type MovingPoint, sweepBox, sweepCylinder } from './sweep.ts';

const RAMP: Box = {
  minX: fx(-2),
  maxX: fx(2),
  minZ: fx(-1),
  maxZ: fx(3),
  bottom: fx(-1),
  top: ONE,
  slopeX: fx('0.5'),
  slopeZ: fx('-0.25'),
};
const BASE = { x: ONE, y: fx(-1), z: 0 };
const TOLERANCE = fx('0.002');

// Uniform, since fast-check's own integers cluster at their limits, far from the solids.
const within = (units: number): fc.Arbitrary<number> =>
  fc.noBias(fc.integer({ min: fx(-units), max: fx(units) }));
const move = fc.oneof({ arbitrary: within(10), weight: 3 }, fc.constant(0));
const points = fc.record({ x: within(4), y: within(3), z: within(4), vx: move, vy: move, vz: move });

/** How far a point is outside a solid; negative inside. */
type Outside = (x: number, y: number, z: number) => number;

const SOLIDS: [string, (point: MovingPoint) => number, Outside][] = [
  [
    'a ramp',
    (point) => sweepBox(point, RAMP),
    (x, y, z) => {
      const top = RAMP.top + (x - RAMP.minX) / 2 - (z - RAMP.minZ) / 4;
      return Math.max(RAMP.minX - x, x - RAMP.maxX, RAMP.minZ - z, z - RAMP.maxZ, RAMP.bottom - y, y - top);
    },
  ],
  [
    'a cylinder',
    (point) => sweepCylinder(point, BASE, fx(2), fx(3)),
    (x, y, z) => Math.max(Math.hypot(x - BASE.x, z - BASE.z) - fx(2), BASE.y - y, y - BASE.y - fx(3)),
  ],
];

describe('a sweep', () => {
  it.each(SOLIDS)('stops where a walk in small steps first meets %s', (_, sweep, outside) => {
    let hits = 0;
    fc.assert(
      fc.property(points, (point) => {
        const { x, y, z, vx, vy, vz } = point;
        const outsideAt = (share: number): number =>
          outside(x + (vx * share) / ONE, y + (vy * share) / ONE, z + (vz * share) / ONE);
        const hit = sweep(point);
        for (let share = 0; share < hit; share += 256) if (outsideAt(share) < -TOLERANCE) return false;
        hits += Number(hit !== MISS);
        return hit === MISS || outsideAt(hit) < TOLERANCE;
      }),
    );
    expect(hits).toBeGreaterThan(50);
  });

  it('hits a thin wall and a thin post in the middle of a very long move', () => {
    const point = { x: fx(-400), y: 0, z: 0, vx: fx(800), vy: 0, vz: 0 };
    expect(sweepBox(point, { ...RAMP, minX: 0, maxX: 1, slopeX: 0 })).toBe(ONE / 2);
    expect(sweepCylinder(point, { x: 0, y: -ONE, z: 0 }, 1, fx(2))).toBe(ONE / 2 - 1);
  });
});
