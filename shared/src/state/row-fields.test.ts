import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { array, defineGame, fx, int, oneOf, table, text } from '../index.ts';
import { decodeReplay, encodeReplay } from '../replay/replay-file.ts';
import { faultOf } from '../replay/replay-run.ts';
import { eventFrom } from '../rules/events.ts';
import { depotGame } from '../testing/depot-game.ts';
import { PredictedMatch, ScriptedMatch, syncTest } from '../testing/index.ts';
import { randomRecording } from '../testing/random-recording.ts';
import { diffSnapshots, showDifference } from './diff.ts';
import { plainState } from './snapshot.ts';
import { Store } from './store.ts';

function depot() {
  const match = new ScriptedMatch(depotGame).join(0, 1).run();
  const [first, second] = match.state.porters;
  return { match, first, second };
}

describe('a text', () => {
  test.each(['', 'abcdef', '🌳🌳🌳🌳🌳🌳', 'a\0b', '007', '<b>'])(
    'goes from a command to a row and an event: %j',
    (words) => {
      const { match, first } = depot();
      first.sign = 'longer';
      match.command(0, 'write', { words }).run();
      expect([first.sign, match.state.motto, match.events[0].sign]).toEqual([words, words, words]);
    },
  );

  test('refuses what it cannot hold, and stays as it was', () => {
    const { match, first } = depot();
    first.sign = 'mine';
    expect(() => (first.sign = 'too long')).toThrow(
      'porters[id=1].sign has 8 code points, and holds 6 at most',
    );
    expect(() => (match.state.motto = 7)).toThrow('motto must be a string');
    expect(first.sign).toBe('mine');
  });

  test('in an event throws if too long, but is cut in a build', () => {
    const emit = (onAltered) => eventFrom(depotGame.events, 'wrote', 1, { sign: 'too long' }, onAltered);
    expect(() => emit(undefined)).toThrow('the event wrote.sign has 8 code points');
    expect(emit(() => {}).sign).toBe('too lo');
  });

  test('is not input, and not without limit', () => {
    const define = (changes) => () => defineGame({ ...depotGame, step() {}, ...changes });
    expect(define({ input: { words: text(2) } })).toThrow('inputs.words is not a field');
    expect(define({ state: { a: text(16_384), b: text(16_384), c: text(1) } })).toThrow('over 32768');
  });
});

describe("a row's array", () => {
  test('works as an array, and follows its row when that moves', () => {
    const { match, first, second } = depot();
    const { bag } = second;
    bag.fill('ore', 1);
    match.state.porters.remove(first);
    match.run();
    expect([bag.indexOf('ore'), bag.length, bag[3], JSON.stringify(bag)]).toEqual([
      1,
      3,
      undefined,
      '["none","ore","ore"]',
    ]);
    expect(inspect(second)).toContain("[ 'none', 'ore', 'ore' ]");
    const copy = match.state.porters.add(second);
    second.bag = ['ore'];
    expect([copy.bag, bag]).toEqual([
      ['none', 'ore', 'ore'],
      ['ore', 'none', 'none'],
    ]);
  });

  test('names each slip', () => {
    const { match, first } = depot();
    const { bag } = first;
    expect(() => (bag[1] = 'gold')).toThrow('porters[id=1].bag[1]: "gold" is not one of none, ore');
    expect(() => bag.push('ore')).toThrow('porters[id=1].bag[3] cannot be set');
    expect(() => (bag[-1] = 'ore')).toThrow('bag[-1] cannot be set');
    expect(() => (bag.length = 0)).toThrow('bag[length] cannot be set');
    expect(() => (first.bag = new Array(4).fill('ore'))).toThrow('at most 3 items');
    match.state.porters.remove(first);
    for (const use of [() => bag[0], () => (bag[0] = 'ore'), () => first.sign])
      expect(use).toThrow('was removed');
  });

  test('is read-only in a view', () => {
    const shown = new Store(depotGame.layout, 'read-only');
    shown.load(depot().match.simulation.snapshot());
    const [porter] = shown.state.porters;
    expect(() => (porter.bag[0] = 'ore')).toThrow('read-only');
    expect(() => (porter.sign = '')).toThrow('read-only');
  });

  test('is a scratch copy in a prediction', () => {
    const match = new PredictedMatch(depotGame, 'far');
    const draws = match.predict('porters', { step: (porter) => void (porter.bag[2] = 'ore') });
    match.hold({ move: 1 }, 2000);
    expect(draws.at(-1).row).toMatchObject({ sign: '', bag: ['none', 'none', 'ore'] });
  });
});

test('a diff and a plain state show texts whole, and items by their place', () => {
  const { match, second } = depot();
  const before = match.simulation.snapshot();
  Object.assign(second, { sign: 'hi', trail: [0, fx('1.5')] });
  const after = match.simulation.snapshot();
  expect(diffSnapshots(depotGame.layout, after, before).map(showDifference)).toEqual([
    'porters[id=2].sign "hi" here, "" expected',
    'porters[id=2].trail[1] 1.5 here, 0 expected',
  ]);
  expect(plainState(depotGame.layout, after).porters[1]).toEqual({ ...second });
});

test('random players reach them in the sync test', () => {
  expect(syncTest(depotGame, { seconds: 5 }).unreached).toEqual([]);
});

test('a replay verifies, also after its texts and arrays have grown', () => {
  const file = encodeReplay(randomRecording(depotGame, { seconds: 10 }));
  const fields = {
    age: int(),
    ...depotGame.state.porters.fields,
    sign: text(9),
    bag: array(5, oneOf('none', 'gem', 'ore')),
  };
  const grown = defineGame({
    ...depotGame.rules,
    state: { motto: text(9), porters: table(4, fields) },
    commands: { ...depotGame.commands, write: { words: text(9) } },
  });
  for (const game of [depotGame, grown]) {
    const replay = decodeReplay(file, [game]);
    expect(replay.projection).toBeDefined();
    expect(faultOf(replay)).toBeUndefined();
  }
});
