import { expect, test } from 'vitest';
import { defineGame, fixed, table } from '../index.ts';
import { History, HISTORY_BYTES } from './history.ts';
import { Playback } from './playback.ts';

function play(rowCount: number) {
  const game = defineGame({
    id: 'crowd',
    seats: 1,
    framesPerSecond: 30,
    input: {},
    state: { rows: table(rowCount, { x: fixed, y: fixed, z: fixed }) },
    setup: ({ rows }) => void Array.from({ length: rowCount }, () => rows.add()),
    step() {},
  });
  const playback = new Playback({ game, seed: 1, settings: {} }, () => {});
  const history = new History(playback);
  const take = (number) => ({ number, changes: [], inputs: [] });
  playback.advanceTo(200, { take, onSimulated: (frame) => history.add(frame) }, true, () => true);
  return { history, keeps: (number) => history.evidence(take(number), 0) !== undefined };
}

test('a small world is kept for 6 s', () => {
  const { keeps } = play(10);
  expect([21, 22, 200].filter(keeps)).toEqual([22, 200]);
});

test('a world of 50,000 rows is kept for as long as the budget in bytes allows', () => {
  const { history, keeps } = play(50_000);
  expect(history.sizeBytes).toBeLessThanOrEqual(HISTORY_BYTES);
  expect([100, 180, 200].filter(keeps)).toEqual([180, 200]);
});
