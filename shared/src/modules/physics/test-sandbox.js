// A world for tests, which speak in units and seconds.
/* oxlint-disable lockstep/no-float, lockstep/no-outside-import, lockstep/no-inexact-operator -- No rules use it. */
import { fx, ONE, toFloat } from '@lockstep-arena/shared';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { expect, onTestFinished } from 'vitest';
import { ball, box, capsule } from './index.ts';
import { FLOOR, makeSandbox } from './test-scene.ts';

export const units = (value) => Math.round(value * ONE);
export const at = (x, y, z) => ({ x: units(x), y: units(y), z: units(z) });
export const placeOf = ({ x, y, z }) => [x, y, z].map(toFloat);
export const near = (values, digits = 1) => values.map((value) => expect.closeTo(value, digits));
export const boxOf = (...sizes) => box(...sizes.map(units));
export const BALL = { shape: ball(fx('0.5')) };
export const WALKER = { type: 'character', shape: capsule(fx('0.5'), fx(2)), mass: fx(50) };

/** Its floor's top is at 0. */
export function sandbox(gravity = 10, { rate = 30, hasFloor = true } = {}) {
  const [kinds, jointKinds, contacts] = [[], [], []];
  const note = ({ row, other, isStart }) => contacts.push([row.id, other.id, isStart]);
  const match = new ScriptedMatch(makeSandbox(kinds, jointKinds, note, rate), { settings: { gravity } });
  onTestFinished(() => match.simulation.dispose());
  const { things, links, world } = match.state;
  const speed = (perSecond) => units(perSecond / rate);
  const perSecond = (perTick) => toFloat(perTick) * rate;
  const add = (traits, values) => things.add({ kind: kinds.push(traits) - 1, ...values });
  const join = (a, b, traits) => links.add({ a: a.id, b: b.id, kind: jointKinds.push(traits) - 1 });
  const run = (seconds, eachTick) => {
    for (let left = Math.max(1, Math.round(seconds * rate)); left > 0; left--) {
      eachTick?.();
      match.run();
    }
  };
  const walk = (row, vx, seconds, eachTick) =>
    run(seconds, () => {
      Object.assign(row, { vx: speed(vx), vy: row.vy - match.simulation.settings.gravity });
      eachTick?.();
    });
  const floor = hasFloor ? add(FLOOR, at(0, -1, 0)) : undefined;
  return { match, things, links, world, add, join, run, walk, speed, perSecond, contacts, floor };
}
