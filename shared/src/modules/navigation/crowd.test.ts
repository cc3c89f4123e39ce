import { fx, ONE, toFloat } from '@lockstep-arena/shared';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Crowd, gapBetween, halt, sendTo } from './index.ts';
import { MAP, RADIUS, SPEED, testField } from './test-field.ts';

const SECOND = testField.framesPerSecond;
const preparation = { buffer: (length) => new Int32Array(length) };
const at = (x, z) => ({ x: Math.round(x * ONE), z: Math.round(z * ONE) });
const gap = (a, b) => toFloat(gapBetween(a, b));
const placesOf = (group) => group.map(({ x, z }) => [x, z]);
const furthest = (group, point) => Math.max(...group.map((unit) => gap(unit, point)));
const cellOf = ({ x, z }) => MAP.cellAt(x, z);
const groundOf = (match) =>
  new Crowd(preparation, { map: MAP, capacity: 1, radius: RADIUS }).groundOf(match.state.tiles);
const anyCell = fc.nat(MAP.cellCount - 1);

/** `isWall` is given the middle of each cell. */
function field(isWall = () => false) {
  const match = new ScriptedMatch(testField);
  build(match, isWall);
  return match;
}

function build({ state }, isWall) {
  for (const cell of state.tiles.keys())
    if (isWall(toFloat(MAP.centreX(cell)), toFloat(MAP.centreZ(cell)), cell)) state.tiles[cell] = 'wall';
}

function square({ state }, count, x, z, values = {}) {
  const side = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, index) => {
    const spot = at(x + (index % side) - (side - 1) / 2, z + Math.floor(index / side) - (side - 1) / 2);
    return state.units.add({ ...spot, radius: RADIUS, speed: SPEED, ...values });
  });
}

/** Runs until all have arrived, or the time is up, and returns how many have not. */
function stragglers(match, seconds, afterFrame = () => {}) {
  const left = () => [...match.state.units].filter(({ journey }) => journey !== 'arrived').length;
  for (let frame = 0; frame < seconds * SECOND && left() > 0; frame++) afterFrame(match.run());
  return left();
}

describe('a walker', () => {
  it('crosses open ground in a straight line, at its speed, and stops on the very point', () => {
    const match = field();
    const [unit] = square(match, 1, -12, -5);
    sendTo([unit], at(12.3, 5));
    expect(
      stragglers(match, 5, () =>
        expect(Math.abs(toFloat(unit.z) - (toFloat(unit.x) * 10) / 24)).toBeLessThan(0.6),
      ),
    ).toBe(0);
    expect(gap(unit, at(12.3, 5))).toBeLessThan(0.12);
  });

  it('stops when it is halted', () => {
    const match = field();
    const group = square(match, 1, 0, 0);
    sendTo(group, at(20, 0));
    match.run(5);
    halt(group);
    const places = placesOf(group);
    match.run(SECOND);
    expect(placesOf(group)).toEqual(places);
  });

  it('gets as near to any goal as the walls allow, at any speed', () => {
    const speed = fc.constantFrom(SPEED, fx('0.6'), fx(5));
    const walls = fc.array(anyCell, { minLength: 60, maxLength: 220 });
    const property = fc.property(walls, anyCell, anyCell, speed, (walls, from, to, speed) => {
      const match = field((x, z, cell) => cell !== from && walls.includes(cell));
      const [start, goal, ground] = [MAP.centreOf(from), MAP.centreOf(to), groundOf(match)];
      const unit = match.state.units.add({ ...start, radius: RADIUS, speed });
      const reachable = [...match.state.tiles.keys()]
        .map((cell) => MAP.centreOf(cell))
        .filter((spot) => ground.canReach(start, spot));
      sendTo([unit], goal);
      expect(stragglers(match, 40, () => expect(ground.canReach(start, unit)).toBe(true))).toBe(0);
      expect(gap(MAP.centreOf(cellOf(unit)), goal)).toBe(
        Math.min(...reachable.map((spot) => gap(spot, goal))),
      );
    });
    fc.assert(property, { numRuns: 60 });
  });

  it('takes a goal far off the map for the nearest point on it', () => {
    const match = field();
    const group = square(match, 1, 0, 0);
    sendTo(group, { x: 0x7fffffff, z: -0x80000000 });
    expect(stragglers(match, 10)).toBe(0);
    expect(furthest(group, at(25, -21))).toBeLessThan(1);
  });

  it('thinks five times a second, leaves its way for a detour, and then goes back', () => {
    const { state } = field();
    const crowd = new Crowd(preparation, { map: MAP, capacity: 1, radius: RADIUS });
    const [unit] = square({ state }, 1, 0, 0);
    let turns = 0;
    sendTo([unit], at(0, 0));
    for (let tick = 1; tick <= 90; tick++)
      crowd.walk(state.units, state.tiles, tick, () => (turns++, { ...at(10, 0), within: fx(2) }));
    expect(turns).toBe(15);
    expect(gap(unit, at(10, 0))).toSatisfy((left) => left > 1.5 && left <= 2);
    for (let tick = 91; tick <= 180; tick++) crowd.walk(state.units, state.tiles, tick);
    expect(gap(unit, at(0, 0))).toBeLessThan(0.12);
  });
});

describe('a group', () => {
  it.each([2, 30, 400])('of %i settles round its goal, and then is quite still', (count) => {
    const match = field();
    const group = square(match, count, -14, -3);
    sendTo(group, at(10, 2));
    expect(stragglers(match, 20)).toBe(0);
    match.run(10 * SECOND);
    const places = placesOf(group);
    for (let frame = 0; frame < SECOND; frame++) expect(placesOf(match.run() && group)).toEqual(places);
    expect(furthest(group, at(10, 2))).toBeLessThan(1 + 0.8 * Math.sqrt(count));
    // The middle of a large crowd stays a little pressed together.
    const nearest = group.map((a) => Math.min(...group.filter((b) => b !== a).map((b) => gap(a, b))));
    expect(Math.min(...nearest)).toBeGreaterThan((count > 100 ? 0.7 : 0.9) * 2 * toFloat(RADIUS));
  });

  it('settles when its members were sent one by one, or to spots that overlap', () => {
    const match = field();
    square(match, 80, -10, 0).forEach((unit, index) =>
      sendTo([unit], at(10 + (index % 2) * index * 0.01, 0)),
    );
    expect(stragglers(match, 20)).toBe(0);
  });

  it('passes a gate one cell wide', () => {
    const match = field((x, z) => x === 0 && z !== 6);
    const group = square(match, 200, -12, -4);
    sendTo(group, at(14, -6));
    expect(stragglers(match, 30)).toBe(0);
    expect(Math.min(...group.map(({ x }) => toFloat(x)))).toBeGreaterThan(1);
  });

  it.each([
    ['two walkers in the open', 1, () => false, 8],
    ['two crowds in the open', 150, () => false, 18],
    ['two crowds in a gate', 100, (x, z) => x === 0 && z !== 0, 40],
    ['two crowds in a long corridor', 50, (x, z) => Math.abs(x) <= 6 && z !== 0, 40],
  ])('does not jam head on: %s', (_, count, isWall, seconds) => {
    const match = field(isWall);
    const [west, east] = [-16, 16].map((x) => square(match, count, x, 0));
    sendTo(west, at(16, 0));
    sendTo(east, at(-16, 0));
    expect(stragglers(match, seconds)).toBe(0);
    expect(Math.max(furthest(west, at(16, 0)), furthest(east, at(-16, 0)))).toBeLessThan(
      1 + Math.sqrt(count),
    );
  });

  it('gathers at the nearest point to a goal that is walled off', () => {
    const match = field((x) => x === 4);
    const group = square(match, 60, -15, -10);
    sendTo(group, at(15, 8));
    expect(stragglers(match, 20)).toBe(0);
    expect(furthest(group, at(3, 8))).toBeLessThan(9);
    expect(Math.max(...group.map(({ x }) => toFloat(x)))).toBeLessThan(3);
  });

  it('goes round a wall that is built in its way, and through a breach that opens', () => {
    const match = field();
    const group = square(match, 20, -15, 0);
    sendTo(group, at(15, 0));
    match.run(SECOND);
    build(match, (x, z) => x === 0 && z < 18);
    match.run(2 * SECOND);
    expect(Math.min(...group.map(({ z }) => toFloat(z)))).toBeGreaterThan(3);
    match.state.tiles[cellOf(at(0, 10))] = 'open';
    expect(
      stragglers(match, 12, () => expect(Math.max(...group.map(({ z }) => toFloat(z)))).toBeLessThan(16)),
    ).toBe(0);
    expect(furthest(group, at(15, 0))).toBeLessThan(5);
  });

  it('serves everyone in turn when each has a goal of their own', () => {
    const match = field();
    const group = square(match, 200, 0, 0);
    group.forEach((unit, index) => sendTo([unit], MAP.centreOf((index * 37) % MAP.cellCount)));
    match.run();
    expect(group.filter(({ journey }) => journey !== 'asking').length).toBeLessThanOrEqual(2 * 16);
    expect(stragglers(match, 30)).toBe(0);
  });
});

describe('a wall', () => {
  it('lets nobody through, however hard the crush', () => {
    // Its cells meet only at their corners.
    const match = field((x, z) => x === z);
    const group = square(match, 400, 0, 0, at(2, -1.5));
    sendTo(group, at(-10, 10));
    for (let frame = 0; frame < 4 * SECOND; frame++) {
      match.run();
      expect(group.filter((unit) => MAP.centreX(cellOf(unit)) <= MAP.centreZ(cellOf(unit)))).toEqual([]);
    }
  });

  it('never has anyone inside it, wherever it is built', () => {
    const property = fc.property(fc.array(fc.tuple(anyCell, fc.nat(3)), { maxLength: 10 }), (blocks) => {
      const match = field();
      const group = square(match, 100, 0, 0);
      sendTo(group, at(20, 15));
      for (const [middle, reach] of [[cellOf(at(0, 0)), 1], ...blocks]) {
        build(match, (x, z, cell) => MAP.cellsAround(middle, reach).includes(cell));
        match.run();
        expect(group.filter((unit) => match.state.tiles[cellOf(unit)] === 'wall')).toEqual([]);
      }
    });
    fc.assert(property, { numRuns: 20 });
  });

  it('that closes a pocket puts those under it on the outside', () => {
    const match = field();
    const [unit] = square(match, 1, 1.1, 0);
    build(match, (x, z) => Math.max(Math.abs(x), Math.abs(z)) === 2);
    match.run();
    expect(toFloat(unit.x)).toBeGreaterThanOrEqual(3);
  });
});

it('gives a late joiner, whose caches are empty, the same match', () => {
  const change = fc.record({ wall: anyCell, goals: fc.array(anyCell, { minLength: 1, maxLength: 40 }) });
  const property = fc.property(fc.array(change, { minLength: 5, maxLength: 12 }), (changes) => {
    const early = field((x, z) => x === 4 && z > -10);
    const group = square(early, 60, 0, 0);
    early.run();
    for (const { wall, goals } of changes) {
      if (wall % 2) early.state.tiles[wall] = 'wall';
      group.forEach((unit, index) => sendTo([unit], MAP.centreOf(goals[index % goals.length])));
      for (let frame = 0; frame < 5; frame++) {
        const late = field();
        late.simulation.restore(early.simulation.snapshot());
        expect(late.run().simulation.checksum()).toBe(early.run().simulation.checksum());
      }
    }
  });
  fc.assert(property, { numRuns: 5 });
});

it('says what is wrong with its options', () => {
  const options = { map: MAP, capacity: 9, radius: RADIUS };
  expect(() => new Crowd(preparation, { ...options, radius: 0.4 })).toThrow('radius must be an integer');
  expect(() => new Crowd(preparation, { ...options, radius: fx(2) })).toThrow('must fit in a cell');
});
