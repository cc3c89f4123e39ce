import { degrees, fx, ONE, quotient, toFloat } from '@lockstep-arena/shared';
import { describe, expect, it } from 'vitest';
import { box, heightField, rotationAround } from './index.ts';
import { at, near, placeOf, sandbox, WALKER } from './test-sandbox.js';
import { CRATE, speed } from './test-scene.ts';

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
