import { defineGame, degrees, fx, ONE, toFloat } from '@lockstep-arena/shared';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { describe, expect, it } from 'vitest';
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
import { at, BALL, near, placeOf, sandbox, WALKER } from './test-sandbox.js';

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
