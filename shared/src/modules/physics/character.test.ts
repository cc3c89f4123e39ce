import { degrees, fx, ONE, quotient, toFloat } from '@lockstep-arena/shared';
import { describe, expect, it } from 'vitest';
import { box, mesh } from './index.ts';
import { at, near, placeOf, sandbox, WALKER } from './test-sandbox.js';
import { CRATE, speed } from './test-scene.ts';

// e2e/slow/physics/course.test.ts has the obstacle course.
describe('a character', () => {
  const block = (height) => ({ type: 'fixed', shape: box(fx(20), Math.round(2 * height * ONE), fx(8)) });

  it('keeps its pace on the flat, on every tick', () => {
    const { add, walk } = sandbox(30);
    const walker = add(WALKER, at(-80, 1.5, 0));
    walk(walker, 0, 1);
    const places = [];
    walk(walker, 8, 2, () => places.push(walker.x));
    const paces = places.slice(1).map((x, index) => (x - places[index]) / speed(8));
    expect([Math.min(...paces), Math.max(...paces), toFloat(walker.y)]).toEqual(near([1, 1, 1]));
    expect(walker.isGrounded).toBe(true);
  });

  it.each([0, 0.3, -0.3])('stands up when its centre is put on a mesh that rises by %d', (rise) => {
    const corners = [-9, 9].flatMap((x) => [-9, 9].map((z) => at(x, rise * x, z)));
    const triangles = [
      { a: 0, b: 1, c: 2 },
      { a: 1, b: 3, c: 2 },
    ];
    for (const offset of [0, -0.02, 0.02]) {
      const { add, walk } = sandbox(10, { hasFloor: false });
      add({ type: 'fixed', shape: mesh(corners, triangles) }, at(0, 0, 0));
      const walker = add(WALKER, at(0, offset, 3));
      walk(walker, 0, 1);
      expect([...placeOf(walker), walker.isGrounded]).toEqual([...near([0, 1.02, 3]), true]);
    }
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
