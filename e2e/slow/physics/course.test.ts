// An obstacle course for characters of each shape, on each kind of ground.
import { degrees, fx, toFloat } from '@lockstep-arena/shared';
import { ball, capsule, cylinder, rotationAround, teleport } from '@lockstep-arena/shared/physics';
import { describe, expect, it } from 'vitest';
import {
  at,
  BALL,
  boxOf,
  near,
  placeOf,
  sandbox,
  units,
} from '../../../shared/src/modules/physics/test-sandbox.js';
import { CRATE } from '../../../shared/src/modules/physics/test-scene.ts';
import { IS_SOAK } from '../../support/soak.ts';
import { flat, GROUNDS } from './grounds.js';

const SHAPES = {
  capsule: { shape: capsule(fx('0.4'), fx('1.8')), height: 1.8 },
  box: { shape: boxOf(0.8, 1.8, 0.8), height: 1.8 },
  cylinder: { shape: cylinder(fx('0.4'), fx('1.8')), height: 1.8 },
  ball: { shape: ball(fx('0.4')), height: 0.8 },
};
/** Units a second, and ticks a second. */
const PACES = IS_SOAK
  ? [
      [0.5, 30],
      [3, 30],
      [5, 20],
      [14, 20],
    ]
  : [[5, 20]];

const fixedBox = (...sizes) => ({ type: 'fixed', shape: boxOf(...sizes) });
const tangent = (angle) => Math.tan((angle * Math.PI) / 180);
const step = (rise) => [
  [-3, 0],
  [0, 0],
  [0, rise],
  [5, rise],
];
const slope = (angle) => [
  [-3, 0],
  [0, 0],
  [2, 2 * tangent(angle)],
  [6, 2 * tangent(angle)],
];
const mirrored = (profile) => [
  ...profile,
  ...profile
    .map(([x, y]) => [2 * profile.at(-1)[0] - x, y])
    .reverse()
    .slice(1),
];
function stairs(rise, tread) {
  const flight = [0, 1, 2, 3, 4].flatMap((index) =>
    [index, index + 1].map((level) => [index * tread, level * rise]),
  );
  return mirrored([[-5, 0], ...flight, [3, 5 * rise]]);
}

function courseFor(shapeName, rate) {
  const { shape, height } = SHAPES[shapeName];
  const world = sandbox(20, { rate, hasFloor: false });
  const enter = (x, y = 0, traits = {}) =>
    world.add({ type: 'character', shape, mass: fx(50), ...traits }, at(x, y + height / 2 + 0.01, 0));
  return { ...world, height, enter, feetOf: ({ y }) => toFloat(y) - height / 2 };
}

const cases = Object.keys(SHAPES).flatMap((shape) =>
  Object.keys(GROUNDS).flatMap((ground) => PACES.map(([pace, rate]) => ({ shape, ground, pace, rate }))),
);

/** At this pace, a foot comes down exactly beside a seam, and exactly on a crest. */
const EXACT = [
  { shape: 'cylinder', ground: 'boxes', pace: 3, rate: 30 },
  { shape: 'capsule', ground: 'mesh', pace: 3, rate: 30 },
];
/** But for a soak, every other one: that has each shape and each ground. */
const chosen = IS_SOAK ? cases : [...cases.filter((_, index) => index % 2 === 0), ...EXACT];

describe.each(chosen)('a $shape on $ground at $pace', ({ shape, ground, pace, rate }) => {
  /** Walks from x = -1.5 for as long as the distance should take. */
  function cross(profile, distance, { traits, build, from = 0 } = {}) {
    const course = courseFor(shape, rate);
    GROUNDS[ground](course.add, profile);
    build?.(course);
    const walker = course.enter(-1.5, from, traits);
    course.walk(walker, 0, 0.1);
    const path = [];
    const note = () =>
      path.push({ x: toFloat(walker.x), feet: course.feetOf(walker), isGrounded: walker.isGrounded });
    course.walk(walker, pace, distance / pace, note);
    note();
    const lost = -1.5 + ((path.length - 1) * pace) / rate - path.at(-1).x;
    const ticksInAir = path.filter(({ isGrounded }) => !isGrounded).length;
    return {
      ...course,
      ...path.at(-1),
      walker,
      path,
      lost,
      ticksInAir,
      top: Math.max(...path.map(({ feet }) => feet)),
    };
  }
  const expectClean = ({ lost, ticksInAir, feet, walker }, endFeet, mostLost = 0.1) => {
    expect(Math.abs(lost), 'distance lost').toBeLessThan(mostLost);
    expect(ticksInAir, 'ticks in the air').toBe(0);
    expect(feet).toBeCloseTo(endFeet, 1);
    expect(Math.abs(toFloat(walker.z)), 'veer').toBeLessThan(0.1);
  };
  const expectStill = ({ walk, walker }, vx) => {
    walk(walker, vx, 0.3);
    const place = placeOf(walker);
    walk(walker, vx, 0.4, () => expect(placeOf(walker)).toEqual(near(place, 2)));
    expect(walker.isGrounded).toBe(true);
  };

  it('crosses seams without a tremor', () => {
    const walked = cross(flat(-3, 6), 5);
    expectClean(walked, 0, 0.01);
    expect(walked.top - Math.min(...walked.path.map(({ feet }) => feet))).toBeLessThan(0.005);
  });

  it.each([0.05, 0.3])('climbs a step of %s', (rise) => expectClean(cross(step(rise), 3), rise));

  it.each([
    [0.34, fx('0.3')],
    [0.1, 0],
    [3, fx('0.3')],
  ])('stands still against a step of %s, if it may climb %i', (rise, stepHeight) => {
    // On a height field, so low a step is a slope.
    const walked = cross(step(ground === 'heightField' ? Math.max(rise, 0.2) : rise), 3, {
      traits: { stepHeight },
    });
    expect(walked.x).toBeLessThan(0);
    expect(walked.top).toBeLessThan(0.03);
    expectStill(walked, pace);
  });

  it('climbs a step above its middle, if it may', () => {
    expectClean(cross(step(1), 3, { traits: { stepHeight: fx(1) } }), 1, 0.3);
  });

  it.each([
    [0.18, 0.25],
    [0.3, 0.375],
  ])('takes stairs of %s by %s up and down', (rise, tread) => {
    const walked = cross(stairs(rise, tread), 9);
    expectClean(walked, 0, 0.5);
    expect(walked.top).toBeCloseTo(5 * rise, 1);
  });

  it.each([
    [20, {}],
    [45, {}],
    [30, { stepHeight: 0 }],
    [70, { maxSlope: degrees(70) }],
  ])('keeps its pace over a hill of %i degrees, with %j', (angle, traits) => {
    expectClean(cross(mirrored(slope(angle).with(3, [3, 2 * tangent(angle)])), 9, { traits }), 0, 0.2);
  });

  it('stands still on a slope', () => expectStill(cross(slope(40), 2.5), 0));

  it.each([
    [48, {}],
    [80, {}],
    [20, { maxSlope: 0 }],
  ])('gets no way up %i degrees, with %j', (angle, traits) => {
    const walked = cross(slope(angle), 4, { traits });
    expect(walked.top).toBeLessThan(0.1);
    expectStill(walked, pace);
  });

  it('cannot jump its way up a cliff, and slips down it', () => {
    const { walk, walker, speed, feetOf } = cross(slope(65), 2);
    let top = 0;
    walk(walker, pace, 2, () => {
      if (walker.isGrounded) walker.vy = speed(6);
      top = Math.max(top, feetOf(walker));
    });
    expect(top).toBeLessThan(1.1);
    walk(walker, 0, 1);
    expect(feetOf(walker)).toBeLessThan(0.05);
  });

  it('falls off a ledge, and lands', () => {
    const { walk, walker, feetOf, ticksInAir } = cross(
      [
        [-3, 3],
        [0, 3],
        [0, 0],
        [6, 0],
      ],
      3.5,
      { from: 3 },
    );
    expect(ticksInAir).toBeGreaterThan(0);
    walk(walker, 0, 0.7);
    expect([feetOf(walker), walker.isGrounded]).toEqual([expect.closeTo(0, 1), true]);
  });

  it('walks over a crack', () =>
    expectClean(
      cross(
        [
          [-3, 0],
          [0, 0],
          [0, -2],
          [0.25, -2],
          [0.25, 0],
          [4, 0],
        ],
        3,
      ),
      0,
    ));

  const lintel =
    (room) =>
    ({ add, height }) =>
      add(fixedBox(1, 1, 4), at(0.5, height + room + 0.5, 0));

  it('passes a door that it just fits', () => {
    const build = (course) => {
      lintel(0.03)(course);
      for (const z of [-0.92, 0.92]) course.add(fixedBox(1, 4, 1), at(0.5, 2, z));
    };
    expectClean(cross(flat(-3, 4), 4, { build }), 0);
  });

  it('passes a low door with a sill', () =>
    expectClean(cross(step(0.15), 4, { build: lintel(0.2) }), 0.15, 0.3));

  it('stops at a door that is too low', () => {
    const walked = cross(flat(-3, 4), 3, { build: lintel(-0.05) });
    expect([walked.x < 0, walked.feet]).toEqual([true, expect.closeTo(0.01, 2)]);
    expectStill(walked, pace);
  });

  it('stops under a ceiling that slopes down, and can leave', () => {
    const build = ({ add, height }) =>
      add(fixedBox(6, 0.1, 4), { ...at(0, height + 0.4, 0), ...rotationAround('z', degrees(-25)) });
    const walked = cross(flat(-4, 4), 3, { build });
    expectStill(walked, pace);
    expect(walked.feetOf(walked.walker)).toBeCloseTo(0.01, 2);
    walked.walk(walked.walker, -2, 1);
    expect(walked.x - toFloat(walked.walker.x)).toBeCloseTo(2, 1);
  });

  it('comes up out of ground that it was put in', () => {
    const { walk, walker, height, feetOf } = cross(flat(-3, 4), 0.5);
    teleport(walker, at(0.3, height / 2 - 0.25, 0.2));
    walk(walker, 0, 0.2);
    expect([feetOf(walker), walker.isGrounded]).toEqual([expect.closeTo(0, 1), true]);
  });

  it('lands from any speed', () => {
    const { walk, walker, speed, feetOf } = cross(flat(-3, 4), 0.5);
    Object.assign(walker, at(0, 50, 0), { vy: speed(-300), isGrounded: false });
    walk(walker, 0, 0.3);
    expect([feetOf(walker), walker.isGrounded]).toEqual([expect.closeTo(0, 1), true]);
  });
});

describe.each(Object.keys(SHAPES))('a %s', (shape) => {
  function onFloor(traits) {
    const course = courseFor(shape, 30);
    const floor = course.add(fixedBox(400, 2, 400), at(0, -1, 0));
    return { ...course, floor, walker: course.enter(0, 0, traits) };
  }
  function onLift(motion, x = 0) {
    const course = courseFor(shape, 30);
    const lift = course.add({ type: 'kinematic', shape: boxOf(8, 0.2, 8) }, at(0, -0.1, 0));
    const walker = course.enter(x);
    course.walk(walker, 0, 0.1);
    for (const [name, value] of Object.entries(motion))
      lift[name] = name === 'spinY' ? value : course.speed(value);
    const offset = () => [toFloat(walker.x - lift.x), course.feetOf(walker) - toFloat(lift.y) - 0.1];
    return { ...course, lift, walker, offset };
  }

  it('slides along a wall of many boxes at its full pace', () => {
    const { add, walk, walker, speed } = onFloor();
    for (let x = -1; x < 8; x++) add(fixedBox(1, 3, 1), at(x, 1.5, 1));
    walk(walker, 3, 2, () => (walker.vz = speed(3)));
    expect([toFloat(walker.x), toFloat(walker.z)]).toEqual(near([6, 0.09]));
  });

  it.each([10, 45, 70])('comes to rest in a corner of twice %i degrees', (angle) => {
    const { add, walk, walker } = onFloor();
    for (const side of [-1, 1])
      add(fixedBox(12, 6, 0.1), { ...at(5, 1, 0.1), ...rotationAround('y', degrees(side * angle)) });
    walk(walker, 5, 1.5);
    const place = placeOf(walker);
    walk(walker, 5, 0.5, () => expect(placeOf(walker)).toEqual(near(place, 2)));
    expect(place[0]).toBeLessThan(4.7);
  });

  it.each([{}, { vy: 4 }, { vy: -4 }, { vy: 25 }, { vx: 10 }])(
    'jumps as high from a lift with %j, and lands where it stood',
    (motion) => {
      const { walk, walker, speed, offset } = onLift(motion);
      walk(walker, 0, 0.3, () => expect(walker.isGrounded).toBe(true));
      expect(offset()).toEqual(near([0, 0]));
      walker.vy = speed(8);
      let top = 0;
      walk(walker, 0, 1.2, () => (top = Math.max(top, offset()[1])));
      expect([top, ...offset()]).toEqual(near([1.48, 0, 0]));
    },
  );

  it('walks about on a lift, and stays put on a turntable', () => {
    const rising = onLift({ vy: 3, vx: -5 });
    rising.walk(rising.walker, 2, 1);
    expect(rising.offset()).toEqual(near([2, 0]));
    const turning = onLift({ spinY: degrees(6) }, 3);
    turning.walk(turning.walker, 0, 4);
    expect([toFloat(turning.walker.x), toFloat(turning.walker.z)]).toEqual(near([3, 0]));
  });

  it('is picked up by a thin lift from under the floor, and set down again', () => {
    const { add, walk, walker, speed, feetOf } = onFloor();
    const lift = add({ type: 'kinematic', shape: boxOf(3, 0.1, 3) }, { ...at(0, -1.05, 0), vy: speed(12) });
    walk(walker, 0, 0.5);
    expect(feetOf(walker)).toBeCloseTo(5, 1);
    lift.vy = speed(-12);
    walk(walker, 0, 1, () => expect(feetOf(walker)).toBeGreaterThan(0));
    expect(feetOf(walker)).toBeCloseTo(0, 1);
  });

  it('is swept along by a thin wall at speed, and is not pressed through the floor', () => {
    const { add, walk, walker, speed, feetOf, height } = onFloor();
    const wall = add({ type: 'kinematic', shape: boxOf(0.1, 4, 4) }, { ...at(-3, 2, 0), vx: speed(40) });
    walk(walker, 0, 0.5);
    expect(toFloat(walker.x - wall.x)).toBeCloseTo(0.46, 1);
    wall.vx = 0;
    add({ type: 'kinematic', shape: boxOf(4, 1, 4) }, { x: walker.x, y: units(height + 1), vy: speed(-1) });
    walk(walker, 0, 1, () => expect(feetOf(walker)).toBeGreaterThan(-0.02));
  });

  it('stands on ground that is new in this tick', () => {
    const { add, walk, walker, things, floor } = onFloor();
    walk(walker, 0, 0.1);
    things.remove(floor);
    add(fixedBox(4, 1, 4), at(0, -0.5, 0));
    add(fixedBox(0.1, 4, 4), at(1, 2, 0));
    walk(walker, 60, 0);
    expect([walker.isGrounded, toFloat(walker.x)]).toEqual([true, expect.closeTo(0.54, 1)]);
  });

  it('meets another head on without overlap, and steps out of one that it was put in', () => {
    const { enter, walk, walker, speed, contacts } = onFloor({ reportsContacts: true });
    const other = enter(3);
    walk(walker, 6, 1, () => {
      Object.assign(other, { vx: speed(-6), vy: speed(-1) });
      expect(Math.hypot(other.x - walker.x, other.z - walker.z)).toBeGreaterThan(fx('0.8'));
    });
    expect(contacts.filter(([, id, isStart]) => id === other.id && isStart)).toHaveLength(1);
    teleport(other, walker);
    walk(walker, 0, 1, () => (other.vy -= speed(1)));
    expect(Math.hypot(...placeOf(other).map((part, axis) => part - placeOf(walker)[axis]))).toBeGreaterThan(
      0.79,
    );
  });

  it('touches, and reports once, the floor, a crate that it pushes and a wall', () => {
    const { add, walk, walker, world, floor, contacts, speed } = onFloor({ reportsContacts: true });
    const crate = add({ ...CRATE, isUpright: true }, at(1.5, 0.5, 0));
    const wall = add({ ...fixedBox(40, 3, 1), reportsContacts: true }, at(0, 1.5, 1.5));
    const idsTouching = (row) => world.touching(row).map(({ id }) => id);
    walk(walker, 3, 1);
    expect([idsTouching(walker), idsTouching(crate)]).toEqual([
      [floor.id, crate.id],
      [floor.id, walker.id],
    ]);
    walk(walker, -1, 1, () => (walker.vz = speed(2)));
    walker.vz = 0;
    walk(walker, 0, 0.2);
    expect([idsTouching(walker), idsTouching(wall)]).toEqual([
      [floor.id, wall.id],
      [floor.id, walker.id],
    ]);
    expect(contacts.filter(([, id]) => id !== floor.id)).toEqual([
      [walker.id, crate.id, true],
      [walker.id, crate.id, false],
      [walker.id, wall.id, true],
      [wall.id, walker.id, true],
    ]);
  });

  it('reports a ball that bounces off it, and passes through layers that it does not meet', () => {
    const { add, walk, walker, contacts, speed } = onFloor({ reportsContacts: true, meets: [0] });
    const shot = add({ ...BALL, bounce: fx(1), gravityScale: 0 }, { ...at(4, 0.6, 0), vx: speed(-9) });
    add({ ...fixedBox(1, 3, 3), layer: 1 }, at(-2, 1.5, 0));
    walk(walker, 0, 1);
    walk(walker, -4, 1);
    expect(contacts.filter(([, id]) => id === shot.id).map(([, , isStart]) => isStart)).toEqual([
      true,
      false,
    ]);
    expect(toFloat(walker.x)).toBeCloseTo(-4, 1);
  });
});
