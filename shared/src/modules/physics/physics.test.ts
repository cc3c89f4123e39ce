import { defineGame, degrees, fx, ONE, quotient, toFloat } from '@lockstep-arena/shared';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  ball,
  bodies,
  bodyTablesOf,
  box,
  capsule,
  combine,
  cylinder,
  heightField,
  hull,
  mesh,
} from './index.ts';
import { physics, rotate, rotationAround, teleport } from './index.ts';
import { CRATE, FLOOR, makeSandbox, speed } from './test-scene.ts';

const at = (x, y, z) => ({ x: Math.round(x * ONE), y: Math.round(y * ONE), z: Math.round(z * ONE) });
const placeOf = ({ x, y, z }) => [x, y, z].map(toFloat);
const near = (values, digits = 1) => values.map((value) => expect.closeTo(value, digits));
const BALL = { shape: ball(fx('0.5')) };
const WALKER = { type: 'character', shape: capsule(fx('0.5'), fx(2)), mass: fx(50) };

/** A world with a floor whose top is at 0. */
function sandbox(gravity = 10) {
  const [kinds, jointKinds, contacts] = [[], [], []];
  const note = ({ row, other, isStart }) => contacts.push([row.id, other.id, isStart]);
  const match = new ScriptedMatch(makeSandbox(kinds, jointKinds, note), { settings: { gravity } });
  onTestFinished(() => match.simulation.dispose());
  const { things, links, world } = match.state;
  const add = (traits, values) => things.add({ kind: kinds.push(traits) - 1, ...values });
  const join = (a, b, traits) => links.add({ a: a.id, b: b.id, kind: jointKinds.push(traits) - 1 });
  const run = (seconds, eachTick) => {
    for (let left = Math.max(1, seconds * 30); left > 0; left--) {
      eachTick?.();
      match.run();
    }
  };
  const walk = (row, vx, seconds, eachTick) =>
    run(seconds, () => {
      Object.assign(row, { vx: speed(vx), vy: row.vy - match.simulation.settings.gravity });
      eachTick?.();
    });
  return { match, things, links, world, add, join, run, walk, contacts, floor: add(FLOOR, at(0, -1, 0)) };
}

describe('bodies', () => {
  const pyramid = hull([at(-1, -0.5, -1), at(1, -0.5, -1), at(-1, -0.5, 1), at(1, -0.5, 1), at(0, 1, 0)]);

  it.each([
    ['box', box(fx(1), fx(2), fx(3)), 1],
    ['ball', ball(fx(2)), 2],
    ['capsule', capsule(fx(1), fx(3)), 1.5],
    ['cylinder', cylinder(fx(1), fx(3)), 1.5],
    ['hull', pyramid, 0.5],
  ])('a %s falls, rests on the floor and sleeps', (_, shape, height) => {
    const { add, run } = sandbox();
    const row = add({ shape }, at(0, 4, 0));
    run(5);
    expect(toFloat(row.y)).toBeCloseTo(height, 2);
    expect(row).toMatchObject({ isAsleep: true, vy: 0 });
  });

  it('rest on a mesh, and on a height field whose lines run along x', () => {
    const { add, run, world } = sandbox();
    add(
      { type: 'fixed', shape: mesh([at(-3, 2, -3), at(0, 2, 3), at(3, 2, -3)], [{ a: 0, b: 1, c: 2 }]) },
      at(0, 0, 0),
    );
    const heights = [1, 1, 5, 1, 1, 3].map((y) => ({ y: fx(y) }));
    add({ type: 'fixed', shape: heightField(heights, 3, fx(4)) }, at(20, 0, 0));
    const rows = [add(CRATE, at(0, 4, 0)), add(CRATE, at(18, 4, 0))];
    run(2);
    expect(rows.map(({ y }) => toFloat(y))).toEqual(near([2.5, 1.5]));
    const heightAt = (x, z) => toFloat(world.castRay(at(x, 9, z), at(0, -9, 0)).point.y);
    expect([heightAt(23.99, -1.99), heightAt(23.99, 1.99)]).toEqual(near([5, 3]));
  });

  it('come and go with their rows, and wake what they held up', () => {
    const { add, run, things } = sandbox();
    const [first, second, third] = [0.5, 1.5, 2.5].map((y) => add(CRATE, at(0, y, 0)));
    run(4);
    expect(third.isAsleep).toBe(true);
    things.remove(first);
    run(4);
    expect(toFloat(third.y)).toBeCloseTo(1.5, 1);
    teleport(second, at(9, 0.5, 0));
    run(2);
    expect([...placeOf(second), toFloat(third.y)]).toEqual(near([9, 0.5, 0, 0.5]));
    expect(second.teleports).toBe(1);
  });

  it('move and spin by what their rows say, in units and angles a tick', () => {
    const { add, run } = sandbox(0);
    const row = add(CRATE, at(0, 5, 0));
    run(3);
    Object.assign(row, { vx: speed(3), spinY: degrees(3) });
    run(1);
    expect(placeOf(row)).toEqual(near([3, 5, 0]));
    expect(placeOf(rotate(at(1, 0, 0), row))).toEqual(near([0, 0, -1]));
    expect(row).toMatchObject({ vx: speed(3), spinY: degrees(3) });
  });

  it('take an impulse by their mass, and spin if it is off centre', () => {
    const { add, run, world } = sandbox(0);
    const [light, heavy, upright] = [{}, { mass: fx(4) }, { isUpright: true }].map((traits, index) =>
      add({ ...CRATE, ...traits }, at(0, 5, 5 * index)),
    );
    world.push(light, at(1, 0, 0));
    world.push(heavy, at(1, 0, 0), at(0, 5, 5.1));
    world.push(upright, at(1, 0, 0), at(0, 5, 10.1));
    run(0);
    expect([light.vx, heavy.vx].map(toFloat)).toEqual(near([1, 0.25], 3));
    expect([light.spinY, Math.sign(heavy.spinY), upright.spinY]).toEqual([0, 1, 0]);
  });

  it('slide by their friction, bounce, and slow by their damping', () => {
    const { add, run } = sandbox();
    const [slick, rough] = [0, 2].map((friction) =>
      add(
        { ...CRATE, isUpright: true, friction: fx(friction) },
        { ...at(0, 0.5, 3 + friction), vx: speed(5) },
      ),
    );
    const bouncy = add({ ...BALL, bounce: fx('0.8') }, at(0, 5.5, 10));
    const damped = add(
      { ...BALL, gravityScale: 0, damping: ONE, spinDamping: ONE },
      { ...at(0, 5, 20), vx: ONE >> 3, spinX: 1000 },
    );
    run(1);
    expect([toFloat(damped.vx * 8), damped.spinX / 1000, toFloat(damped.y)]).toEqual(near([0.37, 0.37, 5]));
    run(0.8);
    expect(toFloat(bouncy.y)).toBeGreaterThan(3);
    expect([toFloat(slick.x), toFloat(rough.x)]).toEqual(near([4.95, 1], 0));
  });

  it('meet only the layers that both list', () => {
    const { add, run } = sandbox();
    add({ ...CRATE, type: 'fixed', layer: 15 }, at(0, 2, 0));
    const [ghost, solid] = [
      add({ ...BALL, meets: [0] }, at(0, 4, 0)),
      add({ ...BALL, layer: 1 }, at(0, 6, 0)),
    ];
    run(2);
    expect([ghost.y, solid.y].map(toFloat)).toEqual(near([0.5, 3]));
  });

  it('hit a thin moving thing at any speed if they are continuous', () => {
    const ends = [true, false].map((isContinuous) => {
      const { add, run } = sandbox(0);
      add({ shape: box(fx('0.1'), fx(4), fx(4)), mass: fx(1000) }, at(10, 5, 0));
      const shot = add({ shape: ball(fx('0.1')), isContinuous }, { ...at(0, 5, 0), vx: speed(130) });
      run(0.2);
      return toFloat(shot.x);
    });
    expect(ends[0]).toBeLessThan(10.5);
    expect(ends[1]).toBeGreaterThan(20);
  });

  it('that are kinematic keep their velocity and shove the rest', () => {
    const { add, run } = sandbox();
    const plough = add({ ...CRATE, type: 'kinematic' }, { ...at(0, 0.5, 0), vx: speed(1) });
    const crate = add(CRATE, at(2, 0.5, 0));
    run(5);
    expect([placeOf(plough), placeOf(crate)]).toEqual([near([5, 0.5, 0]), near([6, 0.5, 0])]);
  });

  it('are lost at the end of the fixed range, until they are given a new place', () => {
    const { add, run, world } = sandbox();
    const row = add(BALL, { ...at(0, -32700, 0), vy: speed(-300) });
    run(1);
    const lost = { ...row };
    expect(lost).toMatchObject({ isLost: true, vy: 0 });
    expect(toFloat(lost.y)).toBeLessThan(-32750);
    row.vy = ONE;
    run(1);
    expect([row.y, row.isLost]).toEqual([lost.y, true]);
    expect(world.castRay(at(0, -32700, 0), at(0, -200, 0))).toBeUndefined();
    teleport(row, at(0, 2, 0));
    run(2);
    expect([toFloat(row.y), row.isLost]).toEqual([expect.closeTo(0.5, 1), false]);
  });

  it('are described to a view by their declaration', () => {
    const [{ name, traitsOf }, ...others] = bodyTablesOf(makeSandbox([FLOOR, CRATE]));
    expect([name, traitsOf({ kind: 1 }, {}), others]).toEqual(['things', CRATE, []]);
  });

  it.each([
    [{ ...CRATE, mass: 0 }, 'things[id=2]: the mass must be above zero'],
    [{ ...CRATE, friction: 0.5 }, 'things[id=2]: the friction is 0.5'],
    [{ ...CRATE, layer: 16 }, 'a layer is a whole number from 0 to 15'],
    [{ ...CRATE, type: 'static' }, "'static' is not one of dynamic"],
    [{ shape: heightField(Array(4).fill({ y: 0 }), 2, ONE) }, 'only a fixed body can be a heightField'],
  ])('refuse wrong traits by name %#', (traits, message) => {
    const { add, run } = sandbox();
    add(traits, {});
    expect(() => run(0)).toThrow(message);
  });

  it('have one world', () => {
    const state = { here: physics(), there: physics() };
    const game = defineGame({ id: 'two', seats: 1, input: {}, state, step() {} });
    expect(() => new ScriptedMatch(game)).toThrow('Declare physics() once');
  });

  it('refuse shapes that the engine could not use', () => {
    expect(() => box(1, 1, 1)).toThrow('such as fx(2)');
    expect(() => capsule(fx(1), fx(1))).toThrow('twice the radius');
    expect(() => hull([at(0, 0, 0), at(1, 1, 0), at(0, 0, 1), at(1, 1, 1)])).toThrow('not in one plane');
    expect(() => hull([])).toThrow('four points');
    expect(() => mesh([at(0, 0, 0)], [{ a: 0, b: 0, c: 1 }])).toThrow('triangle 0');
    expect(() => heightField([{ y: 0 }], 2, ONE)).toThrow('two or more lines');
    expect(() => bodies(1, { x: {} }, CRATE)).toThrow("every row has 'x' already");
  });
});

describe('rotations', () => {
  it('combine in order', () => {
    const turn = combine(rotationAround('z', degrees(90)), rotationAround('x', degrees(90)));
    expect(placeOf(rotate(at(2, 0, 0), turn))).toEqual(near([0, 0, 2], 3));
  });
});

describe('joints', () => {
  const POST = { ...CRATE, type: 'fixed' };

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
});

describe('sensors and contacts', () => {
  it('report starts and ends in order of id, and list what is inside', () => {
    const { add, run, world, contacts, floor } = sandbox();
    const balls = [4, 0, 2].map((x) => add(BALL, at(x, 6, 0)));
    const zone = add({ type: 'fixed', isSensor: true, shape: box(fx(20), fx(2), fx(2)) }, at(0, 4, 0));
    const bell = add({ ...BALL, reportsContacts: true }, at(0, 1, 9));
    run(0.6);
    expect(world.touching(zone).map(({ id }) => id)).toEqual(balls.map(({ id }) => id));
    run(2);
    expect(contacts.filter(([id]) => id === zone.id)).toEqual(
      [true, false].flatMap((isStart) => balls.map(({ id }) => [zone.id, id, isStart])),
    );
    expect(contacts.filter(([id]) => id !== zone.id)).toEqual([[bell.id, floor.id, true]]);
    expect([world.touching(zone).length, world.touching(bell)[0].id]).toEqual([0, floor.id]);
  });

  it('notice a character, and never name a row that has gone', () => {
    const { add, walk, run, contacts, things } = sandbox();
    const zone = add({ ...CRATE, type: 'fixed', isSensor: true }, at(3, 1, 0));
    const walker = add(WALKER, at(0, 1.02, 0));
    walk(walker, 3, 1);
    expect(contacts).toEqual([[zone.id, walker.id, true]]);
    things.remove(walker);
    add(BALL, at(50, 1, 0));
    run(0.2);
    expect(contacts).toHaveLength(1);
  });
});

describe('casts', () => {
  it('return the first row, with the distance, point and normal', () => {
    const { add, run, world, things } = sandbox();
    add({ ...CRATE, type: 'fixed', isSensor: true }, at(2, 0.5, 0));
    const [first, second] = [add(CRATE, at(4, 0.5, 0)), add({ ...CRATE, layer: 2 }, at(8, 0.5, 0))];
    run(0);
    const [from, by] = [at(0, 0.5, 0), at(20, 0, 0)];
    const [ray, sweep] = [world.castRay(from, by), world.castShape(ball(fx('0.25')), from, by)];
    for (const hit of [ray, sweep]) {
      expect(hit.row).toBe(first);
      expect([placeOf(hit.point), placeOf(hit.normal)]).toEqual([near([3.5, 0.5, 0]), near([-1, 0, 0])]);
    }
    expect([ray.distance, sweep.distance].map(toFloat)).toEqual(near([3.5, 3.25]));
    expect(world.castRay(from, at(3, 0, 0))).toBeUndefined();
    expect(world.castRay(from, by, { ignore: first }).row).toBe(second);
    expect(world.castRay(from, by, { layers: [2] }).row).toBe(second);
    things.remove(first);
    expect(world.castRay(from, by).row).toBe(second);
    expect(() => world.castRay(from, { x: 0.5, y: 0, z: 0 })).toThrow('must be a fixed value');
  });
});

describe('a character', () => {
  const block = (height) => ({ type: 'fixed', shape: box(fx(20), Math.round(2 * height * ONE), fx(8)) });

  it('keeps its pace on the flat, on every tick', () => {
    const { add, walk } = sandbox(30);
    const walker = add(WALKER, at(-80, 1.5, 0));
    walk(walker, 0, 1);
    const places = [];
    walk(walker, 8, 15, () => places.push(walker.x));
    const paces = places.slice(1).map((x, index) => (x - places[index]) / speed(8));
    expect([Math.min(...paces), Math.max(...paces), toFloat(walker.y)]).toEqual(near([1, 1, 1]));
    expect(walker.isGrounded).toBe(true);
  });

  it.each([
    [0.4, 1.4, 6],
    [0.7, 1, 2.5],
  ])('meets a step of %s with a step height of 0.5', (height, y, x) => {
    const { add, walk } = sandbox();
    add(block(height), at(13, 0, 0));
    const walker = add({ ...WALKER, stepHeight: fx('0.5') }, at(0, 1.02, 0));
    walk(walker, 3, 2);
    expect(toFloat(walker.y)).toBeCloseTo(y, 1);
    expect(toFloat(walker.x)).toBeCloseTo(x, 0);
  });

  it('runs up and down stairs, along a wall, and over a height field', () => {
    const { add, walk } = sandbox(30);
    for (let step = 1; step <= 8; step++)
      add({ type: 'fixed', shape: box(fx(10) - step * fx('0.6'), step * fx('0.5'), fx(8)) }, at(7, 0, 0));
    add(block(9), at(5, 0, 4.6));
    const heights = [0, 1, 0, 0, 1, 0].map((y) => ({ y: fx(y) }));
    add({ type: 'fixed', shape: heightField(heights, 3, fx(3)) }, at(18, 0, 1));
    const walker = add(WALKER, at(0, 1.02, 0));
    walk(walker, 0, 0.2);
    const rows = [];
    walk(walker, 6, 4, () => {
      walker.vz = walker.x < fx(14) ? speed(1) : 0;
      rows.push({ ...walker });
    });
    const topBetween = (from, to) =>
      toFloat(Math.max(...rows.filter(({ x }) => x > fx(from) && x < fx(to)).map(({ y }) => y)));
    expect([topBetween(0, 14), topBetween(14, 30), toFloat(walker.z)]).toEqual(near([3, 2, 0.1]));
    expect(toFloat(walker.x)).toBeGreaterThan(23);
    expect(rows.filter(({ isGrounded }) => !isGrounded).length).toBeLessThan(5);
  });

  it('climbs a gentle slope and stays on it, but not a steep one', () => {
    const [gentle, steep] = [25, 60].map((slope) => {
      const { add, walk } = sandbox();
      add(block(0.01), { ...at(3, 0, 0), ...rotationAround('z', degrees(slope)) });
      const walker = add(WALKER, at(0, 1.02, 0));
      walk(walker, 3, 3);
      const top = toFloat(walker.y);
      walk(walker, 0, 2);
      return { top, rest: toFloat(walker.y) };
    });
    expect(gentle.top).toBeGreaterThan(3);
    expect(gentle.rest).toBeCloseTo(gentle.top, 1);
    expect(steep.top).toBeLessThan(1.5);
  });

  it('jumps, is stopped by a ceiling, and lands', () => {
    const { add, walk } = sandbox();
    add(block(0.5), at(0, 3.5, 0));
    const walker = add(WALKER, at(0, 1.02, 0));
    walk(walker, 0, 0.2);
    walker.vy = speed(12);
    walk(walker, 0, 0.2);
    expect(walker.isGrounded).toBe(false);
    expect(walker.vy).toBeLessThanOrEqual(0);
    walk(walker, 0, 1);
    expect([toFloat(walker.y), walker.isGrounded]).toEqual([expect.closeTo(1, 1), true]);
  });

  it.each([
    [{ vx: speed(2) }, [7, 11.5, 0]],
    [{ vy: speed(2) }, [3, 15.5, 0]],
    [{ vy: speed(-2) }, [3, 7.5, 0]],
    [{ spinY: quotient(degrees(90), 60) }, [0, 11.5, -3]],
  ])('rides a platform with %o', (motion, end) => {
    const { add, walk } = sandbox();
    const platform = add({ type: 'kinematic', shape: box(fx(8), fx(1), fx(8)) }, at(0, 10, 0));
    const walker = add(WALKER, at(3, 11.6, 0));
    walk(walker, 0, 3);
    Object.assign(platform, motion);
    walk(walker, 0, 2);
    expect(placeOf(walker)).toEqual(near(end, 0.5));
    expect(walker.isGrounded).toBe(true);
  });

  it('pushes a light crate, but not a heavy one', () => {
    const [light, heavy] = [2, 5000].map((mass) => {
      const { add, walk } = sandbox();
      const crate = add({ ...CRATE, mass: fx(mass) }, at(2, 0.5, 0));
      walk(add(WALKER, at(0, 1.02, 0)), 3, 3);
      return toFloat(crate.x);
    });
    expect(light).toBeGreaterThan(7);
    expect(heavy).toBeLessThan(2.3);
  });

  it('is shoved by a kinematic body', () => {
    const { add, walk } = sandbox();
    add({ type: 'kinematic', shape: box(fx(1), fx(2), fx(4)) }, { ...at(-3, 1, 0), vx: speed(4) });
    const walker = add(WALKER, at(0, 1.02, 0));
    walk(walker, 0, 2);
    expect(placeOf(walker)).toEqual(near([6, 1, 0], 0.5));
  });
});
