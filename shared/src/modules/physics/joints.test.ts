import { degrees, fx, ONE, toFloat } from '@lockstep-arena/shared';
import { describe, expect, it } from 'vitest';
import { rotate, rotationAround, teleport } from './index.ts';
import { at, BALL, boxOf, near, placeOf, sandbox, units, WALKER } from './test-sandbox.js';
import { CRATE, speed } from './test-scene.ts';

const POST = { ...CRATE, type: 'fixed' };

describe('joints', () => {
  it('a hinge swings around its axis alone, up to its limit', () => {
    const { add, join, run } = sandbox();
    const post = add(POST, { ...at(0, 10, 0), ...rotationAround('y', degrees(90)) });
    const arm = add(
      { ...CRATE, damping: ONE },
      { ...at(3, 10, 0), ...rotationAround('x', degrees(30)), vz: speed(3) },
    );
    join(post, arm, { type: 'hinge', axis: at(1, 0, 0), limits: [degrees(-30), degrees(30)] });
    run(4);
    expect(placeOf(arm)).toEqual(near([2.6, 8.5, 0]));
  });

  it('a motor turns a hinge', () => {
    const { add, join, run } = sandbox();
    const wheel = add(CRATE, at(0, 5, 0));
    join(add(POST, at(0, 5, 0)), wheel, { type: 'hinge', motor: degrees(3) });
    run(4);
    expect(wheel.spinY / degrees(3)).toBeCloseTo(1, 1);
  });

  it('a ball joint hangs from its pivot, and a fixed one holds its pose', () => {
    const { add, join, run } = sandbox();
    const post = add(POST, at(0, 10, 0));
    const lamp = add({ ...BALL, damping: fx(2) }, at(1, 9, 2));
    const sign = add(CRATE, { ...at(-2, 10, 0), ...rotationAround('z', degrees(45)) });
    join(post, lamp, { type: 'ball', pivot: at(1, -1, 0) });
    join(post, sign, { type: 'fixed' });
    run(8);
    expect([placeOf(lamp), placeOf(sign)]).toEqual([near([1, 7, 0]), near([-2, 10, 0])]);
    expect(toFloat(sign.qz)).toBeCloseTo(Math.sin(Math.PI / 8), 2);
  });

  it('let go when their row is removed, and lose their row with either body', () => {
    const { add, join, run, things, links } = sandbox();
    const posts = [0, 5].map((x) => add(POST, at(x, 5, 0)));
    const crates = [0, 5].map((x) => add(CRATE, at(x, 3, 0)));
    const [first] = posts.map((post, index) => join(post, crates[index], { type: 'fixed' }));
    run(4);
    links.remove(first);
    things.remove(posts[1]);
    run(2);
    expect(crates.map(({ y }) => toFloat(y))).toEqual(near([0.5, 0.5]));
    expect(links.count).toBe(0);
  });

  it('move to another body when their row says so', () => {
    const { add, join, run } = sandbox();
    const [first, second] = [2, 4].map((x) => add(CRATE, at(x, 3, 0)));
    const link = join(add(POST, at(0, 3, 0)), first, { type: 'fixed' });
    run(0);
    link.b = second.id;
    run(2);
    expect([first.y, second.y].map(toFloat)).toEqual(near([0.5, 3]));
  });

  it.each([
    ['kinematic', (post) => (post.vx = speed(1))],
    ['kinematic', (post) => teleport(post, at(2, 5, 0))],
    ['fixed', (post) => teleport(post, at(2, 5, 0))],
  ])('take a sleeping body along with a %s one %#', (type, move) => {
    const { add, join, run } = sandbox();
    const [post, crate] = [add({ ...CRATE, type }, at(0, 5, 0)), add(CRATE, at(0, 3, 0))];
    join(post, crate, { type: 'fixed' });
    run(1);
    expect(crate.isAsleep).toBe(true);
    move(post);
    run(2);
    expect(placeOf(crate)).toEqual(near([2, 3, 0]));
  });

  it('let a character carry a crate before it', () => {
    const { add, join, walk } = sandbox();
    const [walker, crate] = [add(WALKER, at(0, 1.01, 0)), add(CRATE, at(0.9, 1.2, 0))];
    join(walker, crate, { type: 'fixed' });
    walk(walker, 3, 1);
    expect([placeOf(walker), placeOf(crate)]).toEqual([near([3, 1, 0]), near([3.9, 1.2, 0])]);
  });

  it.each([
    [-170, 170],
    [0, 180],
    [-180, 0],
    [0, 0],
    [30, 60],
  ])('a driven hinge stops at %i and %i degrees', (...limits) => {
    const { add, join, run } = sandbox();
    const wheel = add(CRATE, at(0, 5, 0));
    const traits = {
      type: 'hinge',
      motor: 'pace',
      motorForce: fx(20),
      limits: limits.map((each) => degrees(each)),
    };
    const link = join(add(POST, at(0, 5, 0)), wheel, traits);
    for (const [side, limit] of limits.entries()) {
      link.pace = degrees(side ? 12 : -12);
      run(1.5);
      const expected = rotate(at(1, 0, 0), rotationAround('y', degrees(limit)));
      expect(placeOf(rotate(at(1, 0, 0), wheel))).toEqual(near(placeOf(expected)));
    }
  });

  it('a motor follows its field, from sleep and at any speed', () => {
    const { add, join, run } = sandbox();
    const wheel = add(CRATE, at(0, 5, 0));
    const link = join(add(POST, at(0, 5, 0)), wheel, { type: 'hinge', motor: 'pace' });
    run(1);
    expect(wheel.isAsleep).toBe(true);
    for (const pace of [degrees(5), 6, degrees(-150)]) {
      link.pace = pace;
      run(1);
      expect(wheel.spinY / pace).toBeCloseTo(1, 1);
    }
  });

  it('a motor swings a heavy arm around a far pivot, against gravity', () => {
    const { add, join, run } = sandbox();
    const arm = add({ ...CRATE, mass: fx(50) }, at(3, 9, 0));
    join(add(POST, at(0, 9, 0)), arm, { type: 'hinge', axis: at(0, 0, 1), motor: degrees(1) });
    run(3);
    expect(placeOf(arm)).toEqual([0, 12, 0].map((part) => expect.closeTo(part, 0.5)));
  });

  it('a slider goes along its axis alone, up to its limit', () => {
    const { add, join, run } = sandbox();
    const drawer = add(CRATE, {
      ...at(0, 8, 2),
      ...rotationAround('x', degrees(40)),
      vz: speed(5),
      spinY: 900,
    });
    join(add(POST, at(0, 8, 0)), drawer, { type: 'slider', axis: at(3, -4, 0), limits: [0, fx(5)] });
    run(2);
    expect(placeOf(drawer)).toEqual(near([3, 4, 2]));
    expect(toFloat(drawer.qx)).toBeCloseTo(Math.sin(Math.PI / 9), 2);
  });

  it.each([
    [undefined, 7],
    [fx(1200), 7],
    [fx(800), 0.5],
  ])("a slider's motor with a force of %s lifts and holds 100 of mass, or cannot", (motorForce, y) => {
    const { add, join, run } = sandbox();
    const lift = add({ ...CRATE, mass: fx(100) }, at(0, 5, 0));
    const link = join(add(POST, at(5, 5, 0)), lift, { type: 'slider', motor: 'pace', motorForce });
    link.pace = speed(1);
    run(2);
    link.pace = 0;
    run(3);
    expect(Math.abs(toFloat(lift.y) - y)).toBeLessThan(0.25);
  });

  it.each([
    [1, 100],
    [5, 25],
    [1, 30000],
  ])('a spring holds a mass of %i at a stiffness of %i by mg/k', (mass, stiffness) => {
    const { add, join, run } = sandbox();
    const weight = add({ ...CRATE, mass: fx(mass) }, at(0, 7, 0));
    const traits = { type: 'spring', end: at(0, 0.5, 0), stiffness: fx(stiffness), damping: fx(15) };
    join(add(POST, at(0, 10, 0)), weight, traits);
    run(5);
    expect(toFloat(weight.y)).toBeCloseTo(7 - (mass * 10) / stiffness, 1);
  });

  it('a spring swings about its length at its own period', () => {
    const { add, join, run } = sandbox(0);
    const weight = add(BALL, at(4, 5, 0));
    join(add(POST, at(0, 5, 0)), weight, {
      type: 'spring',
      length: fx(3),
      stiffness: units(Math.PI ** 2),
      damping: 0,
    });
    const ends = [0.5, 0.5, 1].map((seconds) => (run(seconds), toFloat(weight.x)));
    expect(ends).toEqual([3, 2, 4].map((x) => expect.closeTo(x, 0.7)));
  });

  it('a spring of no length leaves its bodies solid to each other', () => {
    const { add, join, run } = sandbox(0);
    const weight = add(BALL, at(3, 5, 0));
    join(add({ ...POST, shape: boxOf(1, 4, 4) }, at(0, 5, 0)), weight, { type: 'spring', length: 0 });
    run(2);
    expect(placeOf(weight)).toEqual(near([1, 5, 0]));
  });

  it.each([
    [{ type: 'rope' }, "links[id=4]: 'rope' is not one of hinge, slider"],
    [{ type: 'ball', limits: [0, 1] }, 'a ball joint has no limits'],
    [{ type: 'hinge', stiffness: ONE }, 'a hinge joint has no stiffness'],
    [{ type: 'hinge', axis: at(0, 0, 0) }, 'the axis has no length'],
    [{ type: 'hinge', pivot: { x: 0.5, y: 0, z: 0 } }, 'the pivot is 0.5'],
    [{ type: 'hinge', limits: [0, degrees(270)] }, 'at most 180 degrees'],
    [{ type: 'slider', limits: [ONE, 0] }, 'the smaller limit comes first'],
    [{ type: 'slider', motor: 'haste' }, 'the row has no number of that name'],
    [{ type: 'slider', motorForce: ONE }, 'a motorForce needs a motor'],
    [{ type: 'spring', stiffness: -1 }, 'the stiffness is -1'],
    [{ type: 'fixed' }, 'these are fixed and character', WALKER],
  ])('refuse %j with the cause', (traits, message, other = CRATE) => {
    const { add, join, run } = sandbox();
    join(add(POST, at(0, 5, 0)), add(other, at(3, 5, 0)), traits);
    expect(() => run(0)).toThrow(message);
  });
});
