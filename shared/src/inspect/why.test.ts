import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { describe, expect, it } from 'vitest';
import {
  array,
  attachment,
  defineGame,
  fixed,
  flag,
  fx,
  int,
  pulse,
  table,
  text,
  wordsOf,
} from '../index.ts';
import { depotGame } from '../testing/depot-game.ts';
import { randomRecording } from '../testing/random-recording.ts';
import { ScriptedMatch } from '../testing/scripted-match.ts';
import { testGame } from '../testing/test-game.ts';
import { callersIn, finish, parsePath, Past, Rerun, Survey, valueOf, Why } from './index.ts';

/** Writes its rows' `x` as physics does: straight to the words. */
const mover = attachment('Mover 1', ({ words, startOf }) => ({
  move: (row) => void (words[startOf(row) + 1] += fx(1)),
  nudge() {},
  save: () => new Uint8Array(),
  load() {},
  dispose() {},
}));

/** By tick. */
const DEEDS = {
  3: ({ units }) => units.add({ hp: 9, name: 'Ann' }),
  4: ({ units }) => units.add({ hp: 5 }),
  5: (state) => (state.units.get(2).hp = 4),
  6: (state) => (state.units.get(2).isAsleep = true),
  7: (state) => (state.units.get(2).name = 'Bo'),
  8: (state) => (state.units.get(2).bag[1] = 7),
  9: (state) => (state.units.get(2).bag = [1, 2]),
  10: (state) => state.tiles.fill(3, 1),
  11: (state) => (state.motto = 'Hi'),
  12({ mover, units }) {
    for (const unit of units) mover.nudge(unit);
    mover.move(units.get(2));
  },
  13: (state) => state.units.remove(state.units.get(1)),
  14: (state) => (state.units.get(2).hp = 4),
  15(state) {
    state.gold = 0;
    state.gold = 50;
  },
  16(state) {
    wordsOf(state.tiles)[0] = 1;
    state.tiles[0] = 2;
  },
  200: (state) => state.units.clear(),
};

const game = defineGame({
  id: 'deeds',
  seats: 2,
  input: { tap: pulse },
  commands: { say: { word: text(4) } },
  state: {
    gold: int(),
    luck: int(),
    motto: text(4),
    tiles: array(3, int()),
    units: table(4, { x: fixed, hp: int(), isAsleep: flag, name: text(4), bag: array(2, int()) }),
    mover,
  },
  setup: (state) => void (state.gold = 50),
  step: (state, tick) => void DEEDS[tick.number]?.(state),
});

function pastOf({ simulation, frames }, more = {}) {
  return new Past({ match: simulation.match, start: undefined, names: [], frames, checksums: [], ...more });
}

function writesTo(past, text, tick) {
  const why = new Why(past, parsePath(past.game.state, text), tick);
  const writes = [];
  for (let write; (write = finish(why.earlier()));) writes.push(write);
  return writes;
}

const codeOf = ({ file, line }) => readFileSync(file, 'utf8').split('\n')[line - 1];
const played = new ScriptedMatch(game)
  .join(1)
  .run(2)
  .input(1, { tap: true })
  .command(1, 'say', { word: 'go' })
  .run(120);

describe('why', () => {
  it.each([
    ['units[id=1].hp', 4, 3, undefined, 9, 'units.add({ hp: 9'],
    ['units[id=2]', 100, 4, undefined, true, 'units.add({ hp: 5'],
    ['units[id=2].hp', 100, 5, 5, 4, '5: (state)'],
    ['units[id=2].isAsleep', 100, 6, false, true, 'isAsleep = true'],
    ['units[id=2].name', 100, 7, '', 'Bo', "name = 'Bo'"],
    ['units[id=2].bag[1]', 8, 8, 0, 7, 'bag[1] = 7'],
    ['units[id=2].bag[1]', 9, 9, 7, 2, 'bag = [1, 2]'],
    ['tiles[2]', 100, 10, 0, 3, 'tiles.fill'],
    ['motto', 100, 11, '', 'Hi', "motto = 'Hi'"],
    ['units[id=1]', 100, 13, true, undefined, 'units.remove'],
    ['units[id=2].hp', 244, 200, 4, undefined, 'units.clear'],
    ['gold', 14, 0, 0, 50, 'setup:'],
  ])('finds that %s, as of tick %i, last changed on tick %i', (path, asOf, tick, before, after, code) => {
    const [write] = writesTo(pastOf(played), path, asOf);
    expect(write).toMatchObject({ tick, before, after, by: 'rules' });
    expect(codeOf(callersIn(write.stack)[0])).toContain(code);
  });

  it('goes further back, through writes that one tick undid', () => {
    const writes = writesTo(pastOf(played), 'gold', 244);
    expect(writes.map(({ tick, after }) => [tick, after])).toEqual([
      [15, 50],
      [15, 0],
      [0, 50],
    ]);
    expect(callersIn(writes[0].stack).map(codeOf)).toEqual([
      expect.stringContaining('state.gold = 50;'),
      expect.stringContaining('step:'),
    ]);
    expect(writesTo(pastOf(played), 'luck', 244)).toEqual([]);
  });

  it('gives the inputs and commands of that tick alone', () => {
    expect(writesTo(pastOf(played), 'units[id=2].hp', 6)[0]).toMatchObject({
      inputs: [{ seat: 1, input: { tap: true } }],
      commands: [{ seat: 1, type: 'say', word: 'go' }],
    });
    const [later] = writesTo(pastOf(played), 'units[id=2].isAsleep', 6);
    expect(later).toMatchObject({ inputs: [{ input: { tap: false } }], commands: [] });
  });

  it('says that an attachment wrote, and where the rules called it', () => {
    const [write] = writesTo(pastOf(played), 'units[id=2].x', 100);
    expect(write).toMatchObject({ tick: 12, after: fx(1), by: 'attachment', attachment: 'mover' });
    expect(codeOf(callersIn(write.stack)[0])).toContain('mover.move');
    expect(write.earlierCalls.map((stack) => codeOf(callersIn(stack)[0]))).toEqual([
      expect.stringContaining('nudge'),
    ]);
  });

  it('lays a write to raw words at no line, and not at the next', () => {
    expect(writesTo(pastOf(played), 'tiles[0]', 16)).toMatchObject([
      { before: 1, after: 2, by: 'rules' },
      { before: 0, after: 1, by: 'raw', stack: undefined },
    ]);
  });

  it.each([0, 20])('goes back through a loaded state that skips %i frames', (skipped) => {
    const other = new ScriptedMatch(game).run(30 + skipped);
    other.state.gold = 7;
    const loads = [{ afterFrame: 30, state: other.simulation.snapshot(), names: [] }];
    const frames = played.frames.filter(({ number }) => number <= 30 || number > 30 + skipped);
    expect(writesTo(pastOf(played, { frames, loads }), 'gold', 244).slice(0, 2)).toMatchObject([
      { by: 'load', before: 50, after: 7 },
      { by: 'rules', tick: 15 },
    ]);
  });

  it.each([
    [testGame, 'walkers[id=1].x'],
    [depotGame, 'porters[id=1].trail[0]'],
  ])('accounts for every change in a match played at random', (randomGame, text) => {
    const past = new Past(randomRecording(randomGame, { seconds: 20 }));
    const survey = new Survey(past, () => 0);
    const pin = { path: parsePath(randomGame.state, text), values: new Map() };
    survey.pins = [pin];
    finish(survey.cover(1, past.lastFrame));
    const writes = writesTo(past, text, 600);
    expect(writes.length).toBeGreaterThan(5);
    for (const [tick, value] of pin.values)
      expect(writes.find((write) => write.tick <= tick)?.after).toBe(value);
  });
});

it('a rerun stands at any tick, in any order, in a past with more keyframes than are kept', () => {
  const past = pastOf(new ScriptedMatch(testGame).run(4000));
  const rerun = new Rerun(past);
  for (const tick of [8000, 1, 2, 3, 0, 7999, 33, 32, 4001, 4000]) {
    finish(rerun.goTo(tick));
    expect(valueOf(rerun.state, parsePath(testGame.state, 'ticks'))).toBe(tick);
  }
  expect([...rerun.goTo(3991)].length).toBeLessThanOrEqual(16);
});

it.each([
  ['units[3].hp', 'Write it as'],
  ['silver', 'The state has: gold, luck'],
  ['constructor', 'The state has'],
  ['units', 'as in units[id=3]'],
  ['units[id=1].mana', 'A row of units has: x, hp'],
  ['gold[id=1]', 'gold is no table'],
  ['gold[1]', 'gold is no array'],
  ['tiles[3]', 'from [0] to [2]'],
  ['units[id=1].bag', 'from [0] to [1]'],
  ['mover', 'is an attachment'],
])('refuses the path %s', (text, reason) => {
  expect(() => parsePath(game.state, text)).toThrow(reason);
});

it("Node's console prints the state's tables, rows and arrays", () => {
  const { state } = new ScriptedMatch(game).run(5);
  expect(inspect(state, { depth: 3 })).toBe(inspect(JSON.parse(JSON.stringify(state)), { depth: 3 }));
  expect(inspect(state.units)).toContain("name: 'Bo', bag: [ 1, 2 ]");
});
