// Sliding, rolling and falling against their closed forms, and each trait at the ends of its range.
import { degrees, fx, ONE, toFloat } from '@lockstep-arena/shared';
import {
  ball,
  capsule,
  cylinder,
  heightField,
  hull,
  mesh,
  rotationAround,
  teleport,
} from '@lockstep-arena/shared/physics';
import { describe, expect, it } from 'vitest';
import {
  at,
  BALL,
  boxOf,
  near,
  placeOf,
  sandbox,
  units,
  WALKER,
} from '../../../shared/src/modules/physics/test-sandbox.js';
import { CRATE, FLOOR } from '../../../shared/src/modules/physics/test-scene.ts';
import { IS_SOAK } from '../../support/soak.ts';
import { flat, GROUNDS } from './grounds.js';

const WEDGE = hull([at(-1, -0.5, -1), at(1, -0.5, -1), at(-1, -0.5, 1), at(1, -0.5, 1), at(0, 1, 0)]);
const SHAPES = {
  box: CRATE.shape,
  ball: BALL.shape,
  cylinder: cylinder(fx('0.5'), ONE),
  capsule: capsule(fx('0.5'), ONE),
  hull: WEDGE,
};
const RATES = IS_SOAK ? [20, 30] : [20];

function expectWithin(value, expected, share) {
  expect(Math.abs(value / expected - 1), `${value} for ${expected}`).toBeLessThan(share);
}

describe.each(RATES)('at %i ticks a second', (rate) => {
  const open = (gravity = 10) => sandbox(gravity, { rate, hasFloor: false });

  it.each([1, 0.25, -2])('a body of any mass falls by gt²/2, at a gravityScale of %s', (scale) => {
    const { add, run } = open();
    const rows = [1, fx(30000)].map((mass, index) =>
      add({ ...BALL, mass, gravityScale: units(scale) }, at(5 * index, 0, 0)),
    );
    run(2);
    for (const { y } of rows) expectWithin(toFloat(y), -20 * scale, 0.015);
  });

  it.each([0.5, 1])('a bounce of %s leaves its square of the height', (bounce) => {
    const { add, run } = sandbox(10, { rate });
    const row = add({ ...BALL, bounce: units(bounce) }, at(0, 5.5, 0));
    run(1.2);
    let top = 0;
    run(1.2, () => (top = Math.max(top, toFloat(row.y) - 0.5)));
    expectWithin(top, 5 * bounce ** 2, 0.12);
  });

  describe.each(Object.keys(GROUNDS))('on %s', (ground) => {
    // The seams between separate bodies can catch what slides, so on boxes this floor is all one.
    const floorOf = (from, to) =>
      ground === 'boxes'
        ? [
            [from, 0],
            [to, 0],
          ]
        : flat(from, to);

    it.each(Object.keys(SHAPES).flatMap((shape) => [2, 10, 25].map((pace) => [shape, pace])))(
      'a slick %s slides over seams at %i',
      (shape, pace) => {
        const { add, run, speed } = open();
        GROUNDS[ground](add, floorOf(-2, 28), { friction: 0 });
        const row = add({ shape: SHAPES[shape], friction: 0 }, at(0, 0.5, 0.3));
        run(0.3);
        row.vx = speed(pace);
        run(1, () => expect(toFloat(row.y)).toBeCloseTo(0.5, 1));
        expectWithin(toFloat(row.x), pace, shape === 'cylinder' ? 0.05 : 0.01);
      },
    );

    it.each([3, 5, 7, 12])('a ball that rolls at %i loses no ground', (pace) => {
      const { add, run, speed } = open();
      GROUNDS[ground](add, floorOf(-2, 28));
      const spinZ = -units(pace / rate / Math.PI);
      const row = add(BALL, { ...at(0, 0.5, 0.3), vx: speed(pace), spinZ });
      run(2);
      expectWithin(toFloat(row.x), 2 * pace, 0.03);
    });

    it('a crate stops after v²/2μg', () => {
      const { add, run, speed } = open();
      GROUNDS[ground](add, floorOf(-2, 14), { friction: fx('0.1') });
      const row = add(CRATE, { ...at(0, 0.5, 0.3), vx: speed(8) });
      run(3);
      expectWithin(toFloat(row.x), 64 / 6, 0.03);
    });

    it('on 30 degrees, a ball rolls, a crate slides and a rough one stays', () => {
      const { add, run, perSecond } = open();
      const [sine, cosine] = [0.5, Math.sqrt(0.75)];
      GROUNDS[ground](
        add,
        [
          [-3, 3 * (sine / cosine)],
          [15, -15 * (sine / cosine)],
        ],
        { friction: fx('0.4') },
      );
      const [rolling, sliding, rough] = [BALL, { ...CRATE, friction: 0 }, { ...CRATE, friction: fx(1) }].map(
        (traits, index) =>
          add(traits, { ...at(sine / 2, cosine / 2, 2 * index - 2), ...rotationAround('z', degrees(-30)) }),
      );
      run(2);
      expectWithin(perSecond(rolling.vx) / cosine, (2 * 10 * sine * 5) / 7, 0.06);
      expectWithin(perSecond(sliding.vx) / cosine, 2 * 10 * (sine - 0.2 * cosine), 0.02);
      expect(toFloat(rough.x)).toBeCloseTo(sine / 2, 1);
    });

    it.each(Object.keys(SHAPES))('a %s that is thrown down at 100 stays on top', (shape) => {
      const { add, run, speed } = open();
      GROUNDS[ground](add, flat(-8, 8));
      const row = add({ shape: SHAPES[shape] }, { ...at(0.2, 9, 0.3), vy: speed(-100) });
      run(0.3, () => expect(row.y).toBeGreaterThan(0));
    });
  });

  it.each([
    [0.5, 5],
    [0.11, 15],
    [0.03, 6],
  ])('a ball of radius %s, bowled at %i, rolls on at 5/7 of that', (radius, pace) => {
    const { add, run, speed, perSecond } = sandbox(10, { rate });
    const row = add({ shape: ball(units(radius)) }, { ...at(-50, radius, 0), vx: speed(pace) });
    run(2);
    expectWithin(perSecond(row.vx), (pace * 5) / 7, radius < 0.1 ? 0.06 : 0.02);
  });

  it('a small ball that lands at speed rolls on at 5/7 of it', () => {
    const { add, run, speed, perSecond } = sandbox(10, { rate });
    const row = add({ shape: ball(fx('0.11')) }, { ...at(-50, 4, 0), vx: speed(15) });
    run(3);
    expectWithin(perSecond(row.vx), 75 / 7, 0.05);
  });

  it('a tower stands while a top beside it spins and slows', () => {
    const { add, run } = sandbox(10, { rate });
    const tower = [0, 1, 2, 3, 4, 5].map((level) => add(CRATE, at(0, level + 0.5, 0)));
    const top = add({ ...BALL, spinDamping: ONE }, { ...at(5, 0.5, 0), spinY: degrees(700) });
    run(4, () => (tower[0].isAsleep = false));
    expect(placeOf(tower[5])).toEqual(near([0, 5.5, 0]));
    expectWithin(top.spinY, degrees(700) / Math.E ** 4, 0.1);
  });

  it.each(['dynamic', 'kinematic'])('a %s body keeps a spin of 170 degrees a tick', (type) => {
    const { add, run } = open(0);
    const row = add({ ...CRATE, type }, { spinY: degrees(170) });
    run(0);
    expectWithin(row.spinY, degrees(170), 0.001);
    expectWithin(toFloat(row.qy), Math.sin((85 * Math.PI) / 180), 0.01);
  });

  it.each([
    ['two balls', { shape: ball(fx('0.1')), isContinuous: true }, -100],
    ['a ball and a plate', { shape: boxOf(0.05, 2, 2) }, -100],
    ['a ball and a continuous plate at rest', { shape: boxOf(0.05, 2, 2), isContinuous: true }, 0],
    ['a ball and a kinematic plate', { shape: boxOf(0.05, 2, 2), type: 'kinematic' }, -100],
  ])('continuous: %s never pass through each other', (_, traits, otherPace) => {
    const { add, run, speed, contacts } = open(0);
    const pairs = Array.from({ length: 10 }, (__, lane) => [
      add(
        { shape: ball(fx('0.1')), isContinuous: true, reportsContacts: true },
        { ...at(-10 - 0.53 * lane, 0, 5 * lane), vx: speed(lane || !otherPace ? 100 : 0) },
      ),
      add(traits, { ...at(5, 0, 5 * lane), vx: speed(otherPace) }),
    ]);
    run(0.4);
    expect(pairs.filter(([shot, other]) => shot.x > other.x)).toEqual([]);
    expect(new Set(contacts.map(([id]) => id)).size).toBe(10);
  });

  it('a continuous kinematic bat hits a ball that is not continuous', () => {
    const { add, run, speed } = open(0);
    const row = add({ shape: ball(fx('0.1')) }, {});
    run(1);
    const bat = add(
      { shape: boxOf(0.05, 2, 2), type: 'kinematic', isContinuous: true },
      { ...at(-7.3, 0, 0), vx: speed(90) },
    );
    run(0.3);
    expect(row.x).toBeGreaterThan(bat.x);
  });

  it('a thin sensor reports a shot and a runner that cross it within a tick', () => {
    const { add, run, speed, contacts } = open(0);
    const line = add({ type: 'fixed', isSensor: true, shape: boxOf(0.05, 9, 9) }, {});
    const rows = [{ shape: ball(fx('0.1')) }, WALKER].map((traits, lane) =>
      add(traits, { ...at(-8.7, 0, 3 * lane), vx: speed(120) }),
    );
    run(0.2);
    for (const { id } of rows)
      expect(contacts.filter(([, other]) => other === id)).toEqual([
        [line.id, id, true],
        [line.id, id, false],
      ]);
  });
});

describe('sleep changes no outcome', () => {
  function asleepOn(traits) {
    const world = sandbox();
    const shelf = world.add({ shape: boxOf(2, 1, 2), ...traits }, at(0, 2.5, 0));
    const crate = world.add(CRATE, at(0, 3.5, 0));
    world.run(1.5);
    expect(crate.isAsleep).toBe(true);
    return { ...world, shelf, crate };
  }

  describe.each(['fixed', 'kinematic'])('on a %s shelf', (type) => {
    it.each([
      ['is removed', ({ things, shelf }) => things.remove(shelf)],
      ['is put elsewhere', ({ shelf }) => teleport(shelf, at(20, 2, 0))],
      ['is turned', ({ shelf }) => Object.assign(shelf, rotationAround('z', degrees(40)), at(0, 2, 0))],
    ])('that %s', (_, change) => {
      const world = asleepOn({ type });
      change(world);
      world.run(3);
      expect(toFloat(world.crate.y)).toBeCloseTo(0.5, 1);
    });
  });

  it.each([0.02, -0.02, -3])('on a shelf that starts to move up at %s', (pace) => {
    const { run, shelf, crate, speed } = asleepOn({ type: 'kinematic' });
    shelf.vy = speed(pace);
    run(Math.abs(pace) < 1 ? 10 : 0.8);
    expectWithin(toFloat(crate.y) - 3.5, Math.abs(pace) < 1 ? 10 * pace : -2.4, 0.05);
  });

  it('when gravity is turned over', () => {
    const { run, match, crate } = asleepOn({ type: 'fixed' });
    match.state.pull = -2 * match.simulation.settings.gravity;
    run(1);
    expectWithin(toFloat(crate.y) - 3.5, 5, 0.02);
  });

  it('when a fixed body or a sensor appears in a sleeper', () => {
    const { add, run, crate, contacts } = asleepOn({ type: 'fixed' });
    const zone = add({ ...BALL, type: 'fixed', isSensor: true }, at(0, 4, 0));
    add({ ...CRATE, type: 'fixed' }, at(0, 2.8, 0));
    run(1);
    expect(contacts).toContainEqual([zone.id, crate.id, true]);
    expect(toFloat(crate.y)).toBeCloseTo(3.8, 1);
  });

  it('for a copy of a sleeping row', () => {
    const { things, run, crate } = asleepOn({ type: 'fixed' });
    const copy = things.add({ kind: crate.kind, isAsleep: true, ...at(9, 3, 0) });
    run(1.5);
    expect(toFloat(copy.y)).toBeCloseTo(0.5, 1);
  });

  it('for a slow drift, a slow turn and a faint gravity', () => {
    const { add, run, speed } = sandbox(10, { hasFloor: false });
    const drifter = add({ ...BALL, gravityScale: 0 }, { vx: speed(0.02) });
    const turner = add({ ...BALL, gravityScale: 0 }, { ...at(5, 0, 0), spinY: 10 });
    const feather = add({ ...BALL, gravityScale: fx('0.002') }, at(9, 0, 0));
    run(10);
    expectWithin(toFloat(drifter.x), 0.2, 0.03);
    expectWithin(toFloat(turner.qy), Math.sin((Math.PI * 3000) / ONE), 0.03);
    expectWithin(toFloat(feather.y), -1, 0.03);
  });

  it('when a character walks out from under a crate', () => {
    const { add, walk } = sandbox();
    const walker = add({ ...WALKER, shape: boxOf(1, 2, 1) }, at(0, 1.01, 0));
    const crate = add({ ...CRATE, friction: 0 }, at(0, 2.52, 0));
    walk(walker, 0, 2);
    walk(walker, 9, 2);
    expect(toFloat(crate.y)).toBeLessThan(0.9);
  });

  it('and yet a heap of crates and wedges falls asleep', () => {
    const { add, run } = sandbox();
    const rows = Array.from({ length: 40 }, (_, index) =>
      add(
        { shape: [CRATE.shape, WEDGE][index % 2] },
        at((index % 3) * 1.1, 1 + 0.8 * index, (index % 2) * 1.5),
      ),
    );
    run(12);
    expect(rows.filter(({ isAsleep }) => !isAsleep).length).toBe(0);
  });
});

describe('traits', () => {
  it.each(['dynamic', 'kinematic', 'character'])('nothing spins an upright %s body', (type) => {
    const { add, run } = sandbox(0);
    const row = add({ ...CRATE, type, isUpright: true }, { ...at(0, 5, 0), spinX: 900 });
    run(0.2);
    row.spinZ = 900;
    run(0.2);
    expect(row).toMatchObject({ qw: ONE, spinX: 0, spinZ: 0 });
  });

  it('a velocity moves no fixed body, and carries nothing on it', () => {
    const { add, run, floor, speed } = sandbox();
    const crate = add(CRATE, at(0, 0.5, 0));
    run(0.5, () => (floor.vx = speed(5)));
    expect([floor.x, floor.vx, toFloat(crate.x)]).toEqual([0, 0, expect.closeTo(0, 2)]);
  });

  it.each([10, 100])('a crate bears one %i times its mass', (mass) => {
    const { add, run } = sandbox();
    const rows = [add(CRATE, at(0, 0.5, 0)), add({ ...CRATE, mass: fx(mass) }, at(0, 1.5, 0))];
    run(3);
    expect(toFloat(rows[1].y)).toBeGreaterThan(1.4);
  });

  it('the greatest friction and damping stop a body, and no more', () => {
    const { add, run, speed } = sandbox();
    const rows = [
      { friction: fx(30000), isUpright: true },
      { damping: fx(30000), spinDamping: fx(30000) },
    ].map((traits, lane) => add({ ...CRATE, ...traits }, { ...at(0, 0.5, 3 * lane), vx: speed(3) }));
    run(1);
    for (const { x, y } of rows)
      expect([Math.abs(toFloat(x)) < 0.2, toFloat(y)]).toEqual([true, expect.closeTo(0.5, 1)]);
  });

  it('a bouncy ball comes to rest, and the bounciest gains nothing in a minute', () => {
    const { add, run } = sandbox();
    const [lively, perfect] = [0.7, 1].map((bounce, lane) =>
      add({ ...BALL, bounce: units(bounce) }, at(0, 3, 3 * lane)),
    );
    run(60, () => expect(toFloat(perfect.y)).toBeLessThan(3.3));
    expect(lively.isAsleep).toBe(true);
  });

  it('kinematic and fixed bodies know that they touch, unless their layers keep them apart', () => {
    const { add, run, world, floor } = sandbox();
    const [solid, ghost] = [[0], []].map((meets, lane) =>
      add({ ...CRATE, type: 'kinematic', meets }, at(0, 0.5, 3 * lane)),
    );
    run(0);
    expect([world.touching(solid), world.touching(ghost), world.touching(floor)]).toEqual([
      [floor],
      [],
      [solid],
    ]);
  });

  it('a mesh is solid from both sides, with loose, doubled and empty triangles too', () => {
    const { add, run } = sandbox(10, { hasFloor: false });
    const points = [at(-9, 0, -9), at(0, 0, 9), at(9, 0, -9), at(0, 0, -9), at(0, 0, 9)];
    const triangles = [
      [0, 1, 2],
      [2, 4, 0],
      [0, 3, 2],
      [1, 1, 4],
    ].map(([a, b, c]) => ({ a, b, c }));
    add({ type: 'fixed', shape: mesh(points, triangles) }, {});
    const rows = [1, -1].map((side) => add({ ...CRATE, gravityScale: side * ONE }, at(side, 3 * side, 0)));
    run(2);
    expect(rows.map(({ y }) => toFloat(y))).toEqual(near([0.5, -0.5]));
  });

  it.each(['mesh', 'heightField'])('a thin slab that is dropped askew stays on a %s', (ground) => {
    for (const tilt of [5, 20, 45, 80]) {
      const { add, run } = sandbox(10, { hasFloor: false });
      GROUNDS[ground](add, flat(-5, 5));
      const slab = add(
        { shape: boxOf(2, 0.03, 2) },
        { ...at(0.2, 2, 0.1), ...rotationAround('z', degrees(tilt)) },
      );
      run(3);
      expect(toFloat(slab.y)).toBeCloseTo(0.015, 1);
    }
  });

  it('a ball and a character cross from one height field to the next', () => {
    const { add, walk, speed } = sandbox(10, { hasFloor: false });
    for (const x of [0, 8])
      add({ type: 'fixed', shape: heightField(Array(25).fill({ y: 0 }), 5, fx(2)) }, at(x, 0, 0));
    const [walker, rolling] = [add(WALKER, at(2, 1.01, 0)), add(BALL, { ...at(2, 0.5, 2), vx: speed(4.2) })];
    walk(walker, 3, 2);
    expect([placeOf(walker), toFloat(rolling.y), toFloat(rolling.x) > 7.5]).toEqual([
      near([8, 1, 0]),
      expect.closeTo(0.5, 1),
      true,
    ]);
  });

  it.each(['mesh', 'heightField'])('a ray or a shape finds a %s on its very seams', (ground) => {
    const { add, run, world } = sandbox(10, { hasFloor: false });
    GROUNDS[ground](
      add,
      flat(-9, 9).map(([x]) => [x, (x * x) % 3]),
    );
    run(0);
    const misses = [];
    for (let x = -8; x <= 8; x += 0.5) {
      for (const z of [-3, -2.63113, -1.5, 0, 0.7, 1, 2.5]) {
        const path = [at(x, 9, z), at(0, -20, 0)];
        if (!world.castRay(...path) || !world.castShape(BALL.shape, ...path)) misses.push([x, z]);
      }
    }
    expect(misses).toEqual([]);
  });

  it('a cast finds a fast body where the last step left it', () => {
    const { add, run, world, speed } = sandbox(0);
    const row = add(BALL, { ...at(0, 5, 0), vx: speed(90) });
    run(0.3);
    expect(world.castRay({ ...row, y: fx(9) }, at(0, -5, 0))?.row).toBe(row);
  });

  it.each([
    [{ bounce: fx(2) }, 'the bounce is 131072'],
    [{ gravityScale: 0.5 }, 'the gravityScale is 0.5'],
    [{ ...WALKER, stepHeight: -1 }, 'the stepHeight is -1'],
    [{ ...WALKER, maxSlope: degrees(91) }, '0 to 90 degrees'],
    [
      { type: 'fixed', isSensor: true, shape: heightField(Array(4).fill({ y: 0 }), 2, ONE) },
      'cannot be a sensor',
    ],
  ])('wrong ones are refused with the cause %#', (traits, message) => {
    const { add, run } = sandbox();
    add({ ...CRATE, ...traits }, {});
    expect(() => run(0)).toThrow(message);
  });
});

it("a saved world's size follows its live bodies, however many have come and gone", () => {
  const { add, run, things, world, join } = sandbox(10, { hasFloor: false });
  add(FLOOR, at(0, -1, 0));
  const live = [];
  let made = 0;
  const sizes = Array.from({ length: 4 }, () => {
    for (let count = 0; count < 500; count++) {
      made += 1;
      if (live.length === 20) things.remove(live.shift());
      live.push(add(BALL, at((made * 0.37) % 3, 0.5 + (made % 4), (made * 0.59) % 3)));
      if (made % 5 === 0) join(live.at(-1), live.at(-2), { type: 'ball' });
      run(0.1);
    }
    return world.save().length;
  });
  expect(sizes[3]).toBeLessThan(1.15 * sizes[0]);
});
