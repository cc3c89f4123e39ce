import { defineGame, fixed, int, table } from '@lockstep-arena/shared';
import { expect, test } from 'vitest';
import { guessPlayers } from './guess-players.ts';

const placed = (capacity: number) => table(capacity, { seat: int(0, 3), x: fixed });

test.each([
  ['tanks', { shots: placed(200), tanks: placed(4) }],
  ['tanks', { shots: placed(200), tanks: placed(8) }],
  ['tanks', { balls: placed(1), tanks: placed(8) }],
  ['tanks', { scores: table(4, { seat: int(0, 3) }), tanks: placed(4) }],
  ['tanks', { tanks: placed(4), bases: placed(4) }],
  ['players', { bases: placed(4), players: placed(4) }],
  [undefined, { rocks: table(4, { x: fixed }) }],
])('the players are taken to be %s, in case %#', (expected, state) => {
  expect(guessPlayers(defineGame({ id: 'any', seats: 4, input: {}, state, step() {} }))).toBe(expected);
});
