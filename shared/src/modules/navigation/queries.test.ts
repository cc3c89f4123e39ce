import { fx, toFloat } from '@lockstep-arena/shared';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Ground } from './ground.ts';
import { GroundCache, Targets, TileGrid } from './index.ts';
import { MAP, testField } from './test-field.ts';

const map = new TileGrid({ columns: 9, rows: 7, cellSize: fx(3) });
const cells = [...Array(map.cellCount).keys()];
const anyCell = fc.nat(map.cellCount - 1);
const within = (half) => fc.integer({ min: -half, max: half - 1 });
const anyPoint = fc.record({ x: within(map.halfWidth), z: within(map.halfDepth) });
const groundWith = (walls) =>
  new Ground(
    map,
    Uint8Array.from(cells, (cell) => !walls.includes(cell)),
  );

it('finds each cell by its middle, and the nearest for a point outside', () => {
  expect(cells.map((cell) => map.cellAt(map.centreX(cell), map.centreZ(cell)))).toEqual(cells);
  expect(map.cellAt(0x7fffffff, -0x80000000)).toBe(8);
  expect(map.cellsAround(0, 1)).toEqual([0, 1, 9, 10]);
  expect(() => new TileGrid({ columns: 9, rows: 9, cellSize: 2 })).toThrow('such as fx(2)');
});

it('finds the cell of any point, at any size of cell', () => {
  const sizes = fc.integer({ min: fx(1) >> 4, max: fx(20) });
  const property = fc.property(
    sizes,
    fc.nat(49),
    fc.integer({ min: -2, max: 2 }),
    (cellSize, edge, hairs) => {
      const grid = new TileGrid({ columns: 49, rows: 2, cellSize });
      const column = Math.max(0, Math.min(48, hairs < 0 ? edge - 1 : edge));
      expect(grid.columnAt(edge * cellSize + hairs - grid.halfWidth)).toBe(column);
    },
  );
  fc.assert(property, { numRuns: 300 });
});

it('finds ways as short as those of a search that tries every step', () => {
  const large = new TileGrid({ columns: 19, rows: 15, cellSize: fx(5) });
  const any = fc.nat(large.cellCount - 1);
  const property = fc.property(fc.array(any, { maxLength: 60, size: 'max' }), any, (walls, goal) => {
    const isOpen = Uint8Array.from(
      { length: large.cellCount },
      (_, cell) => cell === goal || !walls.includes(cell),
    );
    const ground = new Ground(large, isOpen);
    const { exits, steps } = ground.links;
    const distances = new Map([[goal, 0]]);
    for (const [cell, distance] of distances) {
      steps.forEach((step, exit) => {
        const further = distance + fx(exit < 4 ? 5 : 7);
        if (!(exits[cell] & (1 << exit)) || distances.get(cell + step) <= further) return;
        // It goes to the back of the queue.
        distances.delete(cell + step);
        distances.set(cell + step, further);
      });
    }
    const field = ground.fieldTo(goal);
    expect([...distances].filter(([cell, distance]) => field.distanceFrom(cell) !== distance)).toEqual([]);
  });
  fc.assert(property, { numRuns: 100 });
});

it('sees along a line exactly when it crosses no obstacle', () => {
  /** How much of the line lies in a cell, as a share of its length. Below zero, it misses. */
  function shareIn(cell, from, to) {
    const spans = [
      ['x', map.centreX(cell)],
      ['z', map.centreZ(cell)],
    ].map(([axis, middle]) =>
      [-1, 1]
        .map((side) => (middle + side * (map.cellSize / 2) - from[axis]) / (to[axis] - from[axis]))
        .sort((a, b) => a - b),
    );
    return Math.min(1, spans[0][1], spans[1][1]) - Math.max(0, spans[0][0], spans[1][0]);
  }
  const property = fc.property(fc.array(anyCell), anyPoint, anyPoint, (walls, from, to) => {
    const ends = [from, to].map(({ x, z }) => map.cellAt(x, z));
    const shares = walls.filter((cell) => !ends.includes(cell)).map((cell) => shareIn(cell, from, to));
    fc.pre(shares.every((share) => Math.abs(share) > 1e-9));
    expect(groundWith(walls).canSee(from, to)).toBe(shares.every((share) => share < 0));
  });
  fc.assert(property, { numRuns: 500 });
});

it('does not see between two obstacles that meet at a corner', () => {
  expect(groundWith([1, 9]).canSee(map.centreOf(0), map.centreOf(10))).toBe(false);
});

it('tells whether one more obstacle would close the way, and how far the way is', () => {
  const ground = groundWith([4, 13, 22, 31, 40, 49]);
  const [from, to] = [map.centreOf(3), map.centreOf(5)];
  expect(ground.withObstacle(58).canReach(from, to)).toBe(false);
  expect(ground.canReach(from, to)).toBe(true);
  expect(toFloat(ground.walkingDistance(from, to))).toBe(14 * 3);
});

it('knows of every cell, without building on it, whether that would close the way', () => {
  const walls = fc.array(anyCell, { maxLength: 30, size: 'max' });
  const ends = fc.array(fc.tuple(anyPoint, anyPoint), { minLength: 1, maxLength: 3 });
  const property = fc.property(walls, ends, (walled, pairs) => {
    const ground = groundWith(walled);
    for (const [from, to] of pairs) {
      expect(cells.filter((cell) => ground.canReachAround(cell, from, to))).toEqual(
        cells.filter((cell) => ground.withObstacle(cell).canReach(from, to)),
      );
    }
  });
  fc.assert(property, { numRuns: 300 });
});

it('gives a view the ground with no crowd, and a new one only when an obstacle has changed', () => {
  const { tiles } = new ScriptedMatch(testField).state;
  const cache = new GroundCache(MAP);
  const before = cache.groundOf(tiles);
  expect(cache.groundOf(tiles)).toBe(before);
  tiles[7] = 'wall';
  expect(cache.groundOf(tiles).isOpenAt(MAP.centreOf(7))).toBe(false);
  expect(new GroundCache(MAP, 2).groundOf(tiles).isOpenAt(MAP.centreOf(7))).toBe(true);
});

it('gives the same way from a field that was used, in any order, as from a new one', () => {
  const property = fc.property(
    fc.array(anyCell),
    fc.array(fc.tuple(anyCell, fc.nat(5))),
    (walls, questions) => {
      const used = groundWith(walls);
      for (const [from, goal] of questions)
        expect(used.fieldTo(goal).aheadOf(from)).toBe(groundWith(walls).fieldTo(goal).aheadOf(from));
    },
  );
  fc.assert(property, { numRuns: 100 });
});

it('finds the same targets as a look at every row, on the map and off it', () => {
  const coarse = fc.integer({ min: -20, max: 20 }).map((value) => fx(value));
  const row = fc.record({ x: coarse, z: coarse, team: fc.constantFrom(0, 1, 31) });
  const targets = new Targets({ buffer: (length) => new Int32Array(length) }, { map, capacity: 60 });
  const property = fc.property(
    fc.array(row, { maxLength: 60, size: 'max' }),
    row,
    fc.nat(40),
    (rows, seeker, range) => {
      const square = ({ x, z }) => (x - seeker.x) ** 2 + (z - seeker.z) ** 2;
      const near = rows.filter((each) => square(each) <= fx(range) ** 2);
      const [enemy] = near.filter(({ team }) => team !== seeker.team).sort((a, b) => square(a) - square(b));
      targets.gather(rows, ({ team }) => team);
      expect(targets.within(seeker, fx(range))).toEqual(near);
      expect(targets.countEnemies(seeker, fx(range), seeker.team)).toBe(
        near.filter(({ team }) => team !== seeker.team).length,
      );
      expect(targets.nearestEnemy(seeker, fx(range), seeker.team)).toBe(enemy);
    },
  );
  fc.assert(property, { numRuns: 300 });
});
