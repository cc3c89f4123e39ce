import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Tracers } from './tracers.ts';

const SPEED = 36;
const DRAW_SECONDS = 1 / 60;

test('a tracer leaves the gun at once, never turns back, and ends up as the real shot', () => {
  const tracers = new Tracers(SPEED, () => 0);
  const realX = (draw: number): number => (draw - 12) * DRAW_SECONDS * SPEED;
  const drawnX: number[] = [];
  tracers.fire({ x: 1, y: 1, z: 0.4 }, 0);
  for (let draw = 0; draw < 40; draw++) {
    const real = new Vector3(realX(draw), 1, 0);
    if (real.x >= 0) tracers.merge(7, real);
    drawnX.push(real.x >= 0 && tracers.all[0].shot === 7 ? real.x : tracers.all[0].place.x);
    tracers.advance(DRAW_SECONDS);
  }
  const steps = drawnX.slice(1).map((x, index) => (x - drawnX[index]) / (SPEED * DRAW_SECONDS));
  expect([drawnX[0], drawnX[39]]).toEqual([1, realX(39)]);
  expect(Math.min(...steps)).toBeGreaterThan(0.5);
  expect(Math.max(...steps)).toBeLessThan(1.01);
});

test('a tracer stops at a wall, and is forgotten if no shot follows', () => {
  const tracers = new Tracers(SPEED, (x) => (x > 2 && x < 3 ? 2 : 0));
  tracers.fire({ x: 0, y: 1, z: 0 }, 0);
  for (let draw = 0; draw < 20; draw++) tracers.advance(DRAW_SECONDS);
  expect(tracers.all[0].isInWall).toBe(true);
  tracers.advance(1);
  expect(tracers.all).toEqual([]);
});
