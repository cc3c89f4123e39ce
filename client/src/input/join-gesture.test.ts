import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { JoinGesture } from './join-gesture.ts';

const pad = (index, ...down) => ({
  index,
  axes: [0.2, 0],
  buttons: Array.from({ length: 17 }, (_, button) => ({ pressed: down.includes(button) })),
});
const START = 9;
let gesture, guests;

beforeEach(() => {
  vi.stubGlobal('window', Object.assign(new EventTarget(), { clearTimeout }));
  guests = [];
  gesture = new JoinGesture(
    {
      isGuests: ({ index }) => guests.includes(index),
      join: ({ index }) => guests.push(index),
      leave: ({ index }) => (guests = guests.filter((each) => each !== index)),
    },
    new AbortController().signal,
  );
});
afterEach(() => vi.unstubAllGlobals());

const watch = (nowMs, ...pads) => gesture.watch(pads, true, nowMs);

it('gives the first gamepad that is used to the first player, and a press on another joins', () => {
  watch(0, pad(0), { ...pad(1), axes: [1, 0] });
  watch(10, pad(0), pad(1, 0));
  expect([guests, gesture.isFirstPlayers(pad(0)), gesture.isFirstPlayers(pad(1))]).toEqual([[], false, true]);
  for (const nowMs of [20, 5000]) watch(nowMs, pad(0, START), pad(1));
  expect([guests, watch(5010, pad(0), pad(1))]).toEqual([[0], false]);
});

it('adds nobody for a gamepad that shows as two, or that takes the place of a dead one', () => {
  watch(0, pad(0, 2), pad(1, 2));
  watch(10, pad(2, 3));
  expect([guests, gesture.isFirstPlayers(pad(2))]).toEqual([[], true]);
});

it('takes a short Start for a press, and acts once on each hold, however long', () => {
  expect([watch(0, pad(0, START)), watch(200, pad(0)), guests]).toEqual([false, true, []]);
  for (const after of [[0], []]) {
    for (const nowMs of [300, 1100, 5000]) watch(nowMs, pad(0, START));
    expect([watch(5100, pad(0)), guests]).toEqual([false, after]);
  }
});

it('hears nothing while another window has the focus, but knows what is plugged in', () => {
  watch(0, pad(0, START));
  const pads = [pad(0, START), pad(1, 0)];
  expect([100, 2000].map((nowMs) => gesture.watch(pads, false, nowMs))).toEqual([false, false]);
  expect([guests, gesture.gamepads.length]).toEqual([[], 2]);
});
