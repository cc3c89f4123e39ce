import { expect, test } from 'vitest';
import { Cells } from './cells.ts';
import { Gestures } from './gestures.ts';

function hand(pointerType: string) {
  const listeners = {};
  const heard = [];
  new Gestures((type, listener) => (listeners[type] = listener), {
    press() {},
    wantsDrag: ({ isTouch }, wasHeld) => !isTouch || wasHeld,
    release: ({ isDrag, isDouble, from, to }) =>
      heard.push(isDrag ? `box ${from.x} ${to.x}` : isDouble ? 'double' : 'click'),
    rightClick: ({ x }) => heard.push(`order ${x}`),
    pan: (from, to) => heard.push(`pan ${to.x - from.x}`),
    zoom: (factor) => heard.push(`zoom ${factor}`),
  });
  const send = (what: string, x: number, more = {}) => {
    const event = { type: `pointer${what}`, pointerType, pointerId: 1, x, y: 0, timeStamp: 0, buttons: 0 };
    listeners[event.type]({ ...event, ...more });
  };
  return { heard, send };
}

test('a drag with no move between its press and its release is a box', () => {
  const { heard, send } = hand('mouse');
  send('down', 10, { buttons: 1 });
  send('up', 90);
  expect(heard).toEqual(['box 10 90']);
});

test('a right click before the left button is up ends the box, and then orders', () => {
  const { heard, send } = hand('mouse');
  send('down', 10, { buttons: 1 });
  send('move', 90, { buttons: 3 });
  send('move', 120, { buttons: 2 });
  send('up', 120);
  expect(heard).toEqual(['box 10 90', 'order 90']);
});

test('a click may slip, and a second one is double only if it comes soon', () => {
  const { heard, send } = hand('mouse');
  for (const timeStamp of [0, 300, 2000]) {
    send('down', 10, { buttons: 1, timeStamp });
    send('up', 13, { timeStamp });
  }
  expect(heard).toEqual(['click', 'double', 'click']);
});

test('a swipe whose moves were merged by a slow draw still pans', () => {
  const { heard, send } = hand('touch');
  send('down', 10);
  const first = { pointerId: 1, x: 40, y: 0, timeStamp: 50 };
  send('move', 90, { timeStamp: 900, getCoalescedEvents: () => [first] });
  expect(heard).toEqual(['pan 30', 'pan 50']);
});

test('a finger that rests first draws a box, and a cancelled one does nothing', () => {
  const { heard, send } = hand('touch');
  for (const end of ['up', 'cancel']) {
    send('down', 10);
    send('move', 90, { timeStamp: 400 });
    send(end, 90, { timeStamp: 400 });
  }
  expect(heard).toEqual(['box 10 90']);
});

test('a second finger pinches, and neither is taken for a tap', () => {
  const { heard, send } = hand('touch');
  send('down', 0);
  send('down', 100, { pointerId: 2 });
  send('move', 200, { pointerId: 2 });
  expect(heard).toEqual(['pan 50', 'zoom 0.5']);
  send('up', 200, { pointerId: 2 });
  send('up', 0);
  expect(heard).not.toContain('click');
});

test('a dragged line joins any two cells, and has no gap at a corner', () => {
  const cells = new Cells({ width: 14, depth: 10 }, 2);
  for (let from = 0; from < 35; from++) {
    expect(cells.at(cells.centreOf(from))).toBe(from);
    for (let to = 0; to < 35; to++) {
      const line = cells.line(from, to, 24);
      const steps = line.slice(1).map((cell, index) => Math.abs(cell - line[index]));
      expect([line[0], line.at(-1), steps.filter((step) => step !== 1 && step !== 7)]).toEqual([
        from,
        to,
        [],
      ]);
    }
  }
});
