import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { JoinGesture } from './join-gesture.ts';

const pad = (index, ...down) => ({
  index,
  buttons: Array.from({ length: 17 }, (_, button) => ({ pressed: down.includes(button) })),
});
const START = 9;
let gesture, holds;

beforeEach(() => {
  vi.stubGlobal('window', Object.assign(new EventTarget(), { clearTimeout }));
  holds = [];
  gesture = new JoinGesture(({ index }) => holds.push(index), new AbortController().signal);
});
afterEach(() => vi.unstubAllGlobals());

it('takes a short Start for a press, and no other button for anything', () => {
  expect(gesture.watch([pad(0, 0, 1, 8), pad(1, START)], true, 0)).toBe(false);
  expect(gesture.watch([pad(0, 0, 1, 8), pad(1)], true, 200)).toBe(true);
  expect(gesture.watch([pad(0, 0, 1, 8), pad(1)], true, 5000)).toBe(false);
  expect(holds).toEqual([]);
});

it('acts once on each hold, however long, and makes no press of it', () => {
  for (const nowMs of [0, 800, 5000]) gesture.watch([pad(0, START), pad(2, START)], true, nowMs);
  expect(gesture.watch([pad(0), pad(2)], true, 5100)).toBe(false);
  expect(holds).toEqual([0, 2]);
});

it('hears nothing while another window has the focus, but knows what is plugged in', () => {
  gesture.watch([pad(0, START)], true, 0);
  expect([100, 2000].map((nowMs) => gesture.watch([pad(0, START)], false, nowMs))).toEqual([false, false]);
  expect([holds, gesture.gamepads.length]).toEqual([[], 1]);
});
