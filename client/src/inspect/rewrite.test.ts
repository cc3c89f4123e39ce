import { angle, array, defineGame, fixed, flag, fx, int, oneOf, table, text } from '@lockstep-arena/shared';
import { finish, parsePath, Past } from '@lockstep-arena/shared/inspect';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { expect, test } from 'vitest';
import { saveOfMoment } from './rewrite.ts';

const game = defineGame({
  id: 'farm',
  seats: 1,
  input: {},
  state: {
    ticks: int(0),
    fields: array(3, oneOf('bare', 'wheat')),
    cows: table(2, { x: fixed, facing: angle, isFed: flag, name: text(5), bag: array(2, int(0, 9)) }),
  },
  setup: ({ cows }) => void cows.add({}),
  step: (state) => void state.ticks++,
});
const { simulation, frames } = new ScriptedMatch(game).run(10);
const past = new Past({ match: simulation.match, start: undefined, names: [], frames, checksums: [] });

function stateAt(tick, path?, typed?) {
  const edit = path && { path: parsePath(game.state, path), text: typed };
  return new ScriptedMatch(game, { from: finish(saveOfMoment(past, tick, edit)) }).state;
}

test('a room goes on from the last whole frame', () => {
  expect([0, 6, 7, 20].map((tick) => stateAt(tick).ticks)).toEqual([0, 6, 6, 20]);
});

test('a value is typed as the inspector shows it', () => {
  expect(stateAt(4, 'ticks', ' 70 ').ticks).toBe(70);
  expect([...stateAt(4, 'fields[1]', 'wheat').fields]).toEqual(['bare', 'wheat', 'bare']);
  const cowWith = (field, typed) => stateAt(4, `cows[id=1].${field}`, typed).cows.get(1);
  expect(cowWith('x', '-1.5').x).toBe(fx('-1.5'));
  expect(cowWith('facing', '90°').facing).toBe(cowWith('facing', '450').facing);
  expect([
    cowWith('isFed', 'true').isFed,
    cowWith('name', 'true').name,
    cowWith('bag[1]', '9').bag[1],
  ]).toEqual([true, 'true', 9]);
});

test.each([
  ['ticks', '', /not a number/],
  ['ticks', '1.5', /not an integer/],
  ['fields[0]', 'corn', /not one of/],
  ['cows[id=1].bag[0]', '10', /10/],
  ['cows[id=1].x', 'far', /far/],
  ['cows[id=2].x', '1', /not there/],
])('%s is not set to %j', (path, typed, cause) => {
  expect(() => stateAt(4, path, typed)).toThrow(cause);
});
