import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fx, ONE } from '../math/fixed.ts';
import { SpatialGrid } from './grid.ts';

interface Circle {
  readonly x: number;
  readonly z: number;
  readonly radius: number;
}

// Some lie outside the grid.
const coordinate = fc.integer({ min: fx(-11), max: fx(11) });
const circle = fc.record({ x: coordinate, z: coordinate, radius: fc.integer({ min: 1, max: fx(3) }) });
const circles = fc.array(circle, { maxLength: 40, size: 'max' });
const cellSize = fc.integer({ min: fx('0.5'), max: fx(20) });

function gridOf(all: readonly Circle[], size = ONE): SpatialGrid {
  const buffer = (length: number): Int32Array => new Int32Array(length).fill(12345);
  const grid = new SpatialGrid({ buffer }, { halfSize: fx(8), cellSize: size, capacity: 40 });
  for (const { x, z, radius } of all) grid.add(x, z, radius);
  grid.build();
  return grid;
}

describe('a spatial grid', () => {
  it('finds exactly the circles that a search of all of them finds', () => {
    fc.assert(
      fc.property(circles, circle, cellSize, (all, { x, z, radius }, size) => {
        const grid = gridOf(all, size);
        const found = [...grid.found.subarray(0, grid.query(x, z, radius))].sort((a, b) => a - b);
        const touches = (other: Circle): boolean =>
          (other.x - x) ** 2 + (other.z - z) ** 2 <= (other.radius + radius) ** 2;
        expect(found).toEqual([...all.keys()].filter((index) => touches(all[index])));
      }),
    );
  });

  it('finds the deepest overlap of every circle', () => {
    fc.assert(
      fc.property(circles, cellSize, (all, size) => {
        const grid = gridOf(all, size);
        grid.separate();
        const overlap = (a: Circle, b: Circle): number =>
          a.radius + b.radius - Math.max(1, Math.floor(Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2)));
        const deepest = all.map((a) => Math.max(0, ...all.map((b) => (a === b ? 0 : overlap(a, b)))));
        // A stacked pair leans, by up to a sixteenth of its reach along each axis.
        const leanOf = (a: Circle, b: Circle): number =>
          a !== b && 2 * overlap(a, b) >= a.radius + b.radius - 2 ? (a.radius + b.radius) / 11 + 3 : 0;
        all.forEach((a, index) =>
          expect(Math.abs(grid.squeeze[index] - deepest[index])).toBeLessThanOrEqual(
            Math.max(...all.map((b) => leanOf(a, b))),
          ),
        );
      }),
    );
  });

  it('undoes half of an overlap, and moves the smaller circle more', () => {
    const grid = gridOf([
      { x: 0, z: 0, radius: fx(3) },
      { x: 0, z: fx(2), radius: fx(1) },
    ]);
    grid.separate();
    expect([...grid.pushZ.subarray(0, 2)]).toEqual([fx('-0.25'), fx('0.75')]);
    expect([...grid.pushX.subarray(0, 2)]).toEqual([0, 0]);
  });

  it('spreads out circles that start on one spot', () => {
    let all = Array.from({ length: 10 }, () => ({ x: 0, z: 0, radius: fx('0.5') }));
    let grid = gridOf(all);
    for (let tick = 0; tick < 300; tick++) {
      grid = gridOf(all);
      grid.separate();
      all = all.map(({ x, z, radius }, index) => ({
        x: x + grid.pushX[index],
        z: z + grid.pushZ[index],
        radius,
      }));
    }
    expect(Math.max(...grid.squeeze.subarray(0, all.length))).toBeLessThan(fx('0.01'));
  });

  /** The width and the depth of what 40 circles spread into, when so many are added on one spot on each tick. */
  function spreadOf(eachTick: number): number[] {
    let all: Circle[] = [];
    for (let tick = 0; tick < 300; tick++) {
      if (all.length < 40) all.push(...Array(eachTick).fill({ x: 0, z: 0, radius: fx('0.3') }));
      const grid = gridOf(all);
      grid.separate();
      all = all.map(({ x, z, radius }, index) => ({
        x: x + grid.pushX[index],
        z: z + grid.pushZ[index],
        radius,
      }));
    }
    return [all.map(({ x }) => x), all.map(({ z }) => z)].map(
      (each) => (Math.max(...each) - Math.min(...each)) / ONE,
    );
  }

  it.each([40, 5, 1])('spreads a stack into a patch when %i come on each tick', (eachTick) => {
    for (const side of spreadOf(eachTick)) expect(side).toSatisfy((size: number) => size > 2.5 && size < 6);
  });

  it('forgets its circles when cleared', () => {
    const grid = gridOf([{ x: 0, z: 0, radius: ONE }]);
    grid.clear();
    grid.build();
    expect(grid.query(0, 0, fx(5))).toBe(0);
  });

  it('says what to do about too many circles, or one too large', () => {
    expect(() => gridOf(Array(41).fill({ x: 0, z: 0, radius: 1 }))).toThrow(/larger capacity/);
    expect(() => gridOf([{ x: 0, z: 0, radius: fx(17) }])).toThrow(/16 at most/);
    expect(() => gridOf([], 0)).toThrow(/above zero/);
  });
});
