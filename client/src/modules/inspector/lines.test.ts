import {
  angle,
  array,
  defineGame,
  degrees,
  fixed,
  fx,
  int,
  oneOf,
  table,
  text,
} from '@lockstep-arena/shared';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { expect, it } from 'vitest';
import { stateLines, unfold } from './lines.ts';
import { Search } from './search.ts';

const game = defineGame({
  id: 'herd',
  seats: 1,
  input: {},
  state: {
    motto: text(9),
    tiles: array(2500, int()),
    beasts: table(10_000, { kind: oneOf('ox', 'elk'), x: fixed, facing: angle, bag: array(2, int()) }),
  },
  setup(state) {
    state.motto = '<b>moo';
    state.tiles[2400] = 7;
    for (let count = 0; count < 10_000; count++)
      state.beasts.add({ kind: count < 2 ? 'elk' : 'ox', x: count * fx('0.5'), facing: degrees(90) });
  },
  step() {},
});
const { state } = new ScriptedMatch(game);

function linesFor(search: string, ...opened: string[]) {
  const lines = stateLines(game.state, state, new Search(search));
  return unfold(lines, new Map(opened.map((key) => [key, true]))).map(({ line }) => line);
}

it.each([
  ['kind=elk x>0', ['beasts 1 / 10000', 'id=2 kind=elk x=0.5 facing=90° bag=[0, 0]']],
  ['X>=4999.5 fac', ['beasts 1 / 10000', 'id=10000 x=4999.5 facing=90°']],
  ['bea id=3 kind', ['beasts 1 / 10000', 'id=3 kind=ox']],
  ['mot', ['motto "<b>moo"']],
  ['beasts[id=10001].x', ['beasts[id=10001].x absent']],
  ['health<20', []],
])('a search for %s shows real units', (search, texts) => {
  expect(linesFor(search).map((line) => `${line.label} ${line.text()}`)).toEqual(texts);
});

it("opens a row, its array and a long array's part down to values that have paths", () => {
  const lines = linesFor('', 'beasts', 'beasts[id=2]', 'beasts[id=2].bag', 'tiles', 'tiles[2000…2499]');
  expect(lines).toHaveLength(3 + 10_000 + 5 + 2 + 3 + 500);
  expect(lines.find(({ path }) => path === 'tiles[2400]').text()).toBe('7');
  expect(lines.slice(3, 10).map(({ path }) => path?.replace('beasts[id=2]', ''))).toEqual([
    '',
    '.kind',
    '.x',
    '.facing',
    undefined,
    '.bag[0]',
    '.bag[1]',
  ]);
});
