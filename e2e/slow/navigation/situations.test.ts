// Situations that pathfinding and crowd libraries are known to get wrong. Lengths are in units, and times in ticks.
import { array, defineGame, ONE, oneOf, table, toFloat } from '@lockstep-arena/shared';
import { Crowd, gapBetween, sendTo, TileGrid, walker } from '@lockstep-arena/shared/navigation';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { describe, expect, it } from 'vitest';

const CAPACITY = 600;
const at = (x, z) => ({ x: Math.round(x * ONE), z: Math.round(z * ONE) });
const gap = (a, b) => toFloat(gapBetween(a, b));
const furthest = (group, point) => Math.max(...group.map((unit) => gap(unit, point)));
const gate = (x, z) => x === 0 && z !== 0;
const corridor = (x, z) => z !== 0;

/** A square of 41 cells. `isWall` is given the middle of each. */
function field({ isWall = () => false, cellSize = 2, radius = 0.45, speed = 0.2 } = {}) {
  const map = new TileGrid({ columns: 41, rows: 41, cellSize: cellSize * ONE });
  const body = { radius: Math.round(radius * ONE), speed: Math.round(speed * ONE) };
  const match = new ScriptedMatch(
    defineGame({
      id: 'field',
      seats: 1,
      ticksPerFrame: 1,
      input: {},
      state: { tiles: array(map.cellCount, oneOf('open', 'wall')), units: table(CAPACITY, walker) },
      prepare: (_, preparation) => new Crowd(preparation, { map, capacity: CAPACITY, radius: body.radius }),
      step: ({ units, tiles }, tick) => tick.scratch.walk(units, tiles, tick.number),
    }),
  );
  const { tiles, units } = match.state;
  for (const cell of tiles.keys())
    if (isWall(toFloat(map.centreX(cell)), toFloat(map.centreZ(cell)))) tiles[cell] = 'wall';
  const add = (x, z, values) => units.add({ ...at(x, z), ...body, ...values });
  return {
    add,
    run: (ticks) => match.run(ticks),
    open: (point) => (tiles[map.cellAt(point.x, point.z)] = 'open'),
    square(count, x, z, values) {
      const side = Math.ceil(Math.sqrt(count));
      const offset = (place) => (place - (side - 1) / 2) * 2.1 * radius;
      return Array.from({ length: count }, (_, index) =>
        add(x + offset(index % side), z + offset(Math.floor(index / side)), values),
      );
    },
    /** Fails unless all of the group arrive in time. */
    await(group, ticks, afterTick = () => {}) {
      const stragglers = () => group.filter(({ journey }) => journey !== 'arrived').length;
      for (let tick = 0; tick < ticks && stragglers() > 0; tick++) afterTick(match.run());
      expect(stragglers()).toBe(0);
    },
  };
}

/** Returns a function that gives the furthest that any has moved since. */
function watch(group) {
  const places = group.map(({ x, z }) => ({ x, z }));
  return () => Math.max(...group.map((unit, index) => gap(unit, places[index])));
}

describe('a goal just inside a gate', () => {
  it.each([
    { count: 150, radius: 0.45, cellSize: 3, cells: 2 },
    { count: 150, radius: 0.45, cellSize: 3, cells: 1 },
    { count: 600, radius: 0.45, cellSize: 3, cells: 2 },
    { count: 60, radius: 1.5, cellSize: 3, cells: 2 },
    { count: 400, radius: 0.1, cellSize: 3, cells: 1 },
    { count: 100, radius: 0.45, cellSize: 1, cells: 1 },
  ])('brings in $count of radius $radius, $cells cells of $cellSize in', ({ count, cells, ...sizes }) => {
    const scene = field({ isWall: gate, ...sizes });
    const group = scene.square(count, -10 * sizes.cellSize, 0);
    sendTo(group, at(cells * sizes.cellSize, 0));
    scene.await(group, 2000);
    scene.run(300);
    const moved = watch(group);
    scene.run(30);
    expect(moved()).toBe(0);
    // The last may be pressed back into the gateway's mouth.
    expect(group.filter(({ x }) => toFloat(x) < -sizes.cellSize / 2 - 2 * sizes.radius)).toEqual([]);
  });

  it('brings in those who come one by one', () => {
    const scene = field({ isWall: gate });
    const group = Array.from({ length: 150 }, () => {
      const unit = scene.add(-15, 3);
      sendTo([unit], at(4, 0));
      scene.run(8);
      return unit;
    });
    scene.await(group, 600);
    expect(group.filter(({ x }) => toFloat(x) < -1)).toEqual([]);
  });

  it('brings in those who waited at the wall, when it opens and they are sent again', () => {
    const scene = field({ isWall: (x) => x === 0 });
    const group = scene.square(80, -15, 0);
    sendTo(group, at(2, 0));
    scene.await(group, 400);
    scene.open(at(0, 0));
    sendTo(group, at(2, 0));
    scene.await(group, 800);
    expect(group.filter(({ x }) => toFloat(x) < -1)).toEqual([]);
  });

  it('fills a small room before any stop outside it', () => {
    const isWall = (x, z) => Math.max(Math.abs(x), Math.abs(z)) === 6 && !(x === -6 && z === 0);
    const scene = field({ isWall });
    const group = scene.square(200, -22, 0);
    sendTo(group, at(0, 0));
    scene.await(group, 900);
    const inside = group.filter(({ x, z }) => Math.max(Math.abs(x), Math.abs(z)) < 6 * ONE);
    // Its floor holds 123 bodies in rows.
    expect(inside.length).toSatisfy((count) => count > 100 && count < 150);
  });
});

describe('those who stand in the way', () => {
  it.each([
    ['in the open', {}],
    ['of a slow walker', { speed: 0.05 }],
    ['in a corridor that they fill', { isWall: corridor, radius: 0.9 }],
  ])('are passed, and not driven along: %s', (_, options) => {
    const scene = field(options);
    const unit = scene.add(-20, 0);
    const moved = watch([scene.add(-10, 0), scene.add(0, 0)]);
    sendTo([unit], at(20, 0));
    scene.await([unit], (1.2 * 40) / (options.speed ?? 0.2));
    expect(moved()).toBeLessThan(1);
  });

  it('part for an army, and stay about where they were', () => {
    const scene = field();
    const army = scene.square(100, -20, 0);
    const moved = watch(scene.square(100, 0, 0));
    sendTo(army, at(25, 0));
    scene.await(army, 600);
    expect(moved()).toBeLessThan(4);
  });

  it('do not plug a gate', () => {
    const scene = field({ isWall: gate });
    const [group, guards] = [scene.square(20, -20, 0), scene.square(60, -5, 0)];
    sendTo(guards, at(0, 0));
    scene.await(guards, 400);
    sendTo(group, at(20, 0));
    scene.await(group, 400);
    expect(furthest(group, at(20, 0))).toBeLessThan(4);
  });
});

describe('traffic', () => {
  it('lets a fast walker overtake a slow one on the same line', () => {
    const scene = field();
    const [fast, slow] = [scene.add(-25, 0, { speed: 0.25 * ONE }), scene.add(-20, 0, { speed: ONE / 16 })];
    sendTo([fast], at(30, 0));
    sendTo([slow], at(20, 0));
    scene.await([fast], 250);
    expect(toFloat(slow.x)).toBeLessThan(0);
  });

  it('keeps every carrier going to and fro through one tunnel', () => {
    const scene = field({ isWall: (x, z) => Math.abs(x) <= 4 && z !== 0 });
    const carriers = scene.square(60, -15, 0);
    const trips = carriers.map(() => 0);
    sendTo(carriers, at(15, 0));
    for (let tick = 0; tick < 1500; tick++) {
      scene.run(1);
      carriers.forEach((unit, index) => {
        if (unit.journey !== 'arrived') return;
        trips[index] += 1;
        sendTo([unit], { x: -unit.goalX, z: 0 });
      });
    }
    // Alone, one would make ten.
    expect(Math.min(...trips)).toBeGreaterThanOrEqual(5);
  });

  it('lets a ring of walkers cross to the far side, all through its middle', () => {
    const scene = field();
    const ring = Array.from({ length: 60 }, (_, index) =>
      scene.add(20 * Math.cos((index * Math.PI) / 30), 20 * Math.sin((index * Math.PI) / 30)),
    );
    for (const unit of ring) sendTo([unit], { x: -unit.x, z: -unit.z });
    scene.await(ring, 350);
    expect(Math.max(...ring.map((unit) => gap(unit, { x: unit.goalX, z: unit.goalZ })))).toBeLessThan(0.2);
  });
});

describe('a way', () => {
  it.each([5, 15, 35])('across a wide plain is straight, to z = %i', (z) => {
    const scene = field();
    const unit = scene.add(-35, -z);
    sendTo([unit], at(35, z));
    scene.await([unit], 520, () =>
      expect(Math.abs(toFloat(unit.z) - (toFloat(unit.x) * z) / 35)).toBeLessThan(0.1),
    );
  });

  it('along a wall is walked at full speed', () => {
    const scene = field({ isWall: (x, z) => z >= 2 });
    const unit = scene.add(-30, 0.9);
    sendTo([unit], at(30, 0.99));
    scene.await([unit], 315);
  });

  it.each([0.5, 1, 5])('round a corner is not overshot at a speed of %f', (speed) => {
    const scene = field({ isWall: (x, z) => x === 0 && z < 20, speed });
    const unit = scene.add(-10, 0);
    sendTo([unit], at(10, 0));
    scene.await([unit], 120);
    expect(gap(unit, at(10, 0))).toBeLessThan(0.12);
  });
});

it.each([1, 5, 30])('lets a group arrive and rest, though its order comes again every %i ticks', (ticks) => {
  const scene = field({ isWall: (x, z) => x === 0 && z < 10 });
  const group = scene.square(50, -15, 0);
  const nag = (duration) => {
    for (let tick = 0; tick < duration; tick += ticks) {
      sendTo(group, at(15, 0));
      scene.run(ticks);
    }
  };
  nag(600);
  const moved = watch(group);
  nag(90);
  expect(moved()).toBe(0);
  expect(furthest(group, at(15, 0))).toSatisfy((reach) => reach > 3 && reach < 6);
});

it.each([
  ['have no radius', {}, { radius: 0 }],
  ['all start on one point', {}, at(0, 0)],
  ['start far off the map', {}, at(3000, -30000)],
  ['have no open ground at all', { isWall: () => true }, {}],
])('brings walkers to rest who %s', (_, options, values) => {
  const scene = field(options);
  const group = scene.square(30, -10, 0, values);
  sendTo(group, at(20, 0));
  scene.await(group, 600);
  scene.run(100);
  const moved = watch(group);
  scene.run(30);
  expect(moved()).toBe(0);
});
