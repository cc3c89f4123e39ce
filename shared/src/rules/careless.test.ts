// Rules as a TypeScript programmer writes them without a thought for the kit. Each slip works, or is named.
import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import {
  addedLater,
  array,
  defineGame,
  fixed,
  flag,
  fx,
  int,
  oneOf,
  rowId,
  setting,
  table,
  wordsOf,
} from '../index.ts';
import { INT32_MAX } from '../math/integer.ts';
import { plainState } from '../state/snapshot.ts';
import { ScriptedMatch } from '../testing/index.ts';
import { Simulation } from './simulation.ts';

const declaration = {
  id: 'careless',
  seats: 2,
  input: { move: int(-1, 1), fire: flag },
  state: {
    score: int(0),
    tiles: array(4, oneOf('open', 'wall')),
    units: table(8, { x: fixed, hp: int(0, 9), kind: oneOf('ant', 'bee'), target: rowId }),
    graves: table(8, { x: fixed }),
  },
  events: { died: { x: fixed, hp: int(0, 9), kind: oneOf('ant', 'bee') } },
};
const BEE = { id: 1, x: fx(2), hp: 5, kind: 'bee', target: 0 };

/** A game with one bee, whose first tick runs `act`. */
function gameWith(act) {
  return defineGame({
    ...declaration,
    setup: ({ units }) => void units.add(BEE),
    step: (state, tick) =>
      tick.number === 1 ? act({ ...state, state, tick, bee: state.units.get(1) }) : undefined,
  });
}

function play(act) {
  const match = new ScriptedMatch(gameWith(act)).join(0).input(0, { move: 1 }).run();
  // A late joiner must be able to load whatever came of it.
  const joiner = new Simulation(match.simulation.match);
  joiner.restore(match.simulation.snapshot());
  expect({ ...joiner.state }).toEqual({ ...match.state });
  return { events: match.events, ...plainState(joiner.store.layout, joiner.snapshot()) };
}

describe('a row', () => {
  test('is copied into a new row by add()', () => {
    expect(play(({ units, bee }) => void (units.add({ ...bee, hp: 1 }), units.add(bee))).units).toEqual([
      BEE,
      { ...BEE, id: 2, hp: 1 },
      { ...BEE, id: 3 },
    ]);
  });

  test('gives a table with fewer fields those that it has', () => {
    expect(play(({ graves, bee }) => void graves.add({ ...bee })).graves).toEqual([{ id: 2, x: fx(2) }]);
  });

  test('is a plain object to everything that copies or lists', () => {
    play(({ bee, tick, state }) => {
      const { id: _, ...rest } = bee;
      const copy = { ...bee };
      expect(bee).toEqual(BEE);
      expect(Object.keys(rest)).toEqual(['x', 'hp', 'kind', 'target']);
      expect(JSON.parse(JSON.stringify(state))).toEqual({
        score: 0,
        tiles: new Array(4).fill('open'),
        units: [BEE],
        graves: [],
      });
      expect(structuredClone(bee)).toEqual(BEE);
      expect(inspect(bee)).toBe(inspect(BEE));
      expect({ ...tick.inputs[0] }).toEqual({ move: 1, fire: false });
      bee.hp = 2;
      expect(copy).toEqual(BEE);
    });
  });

  test('takes back a copy of itself, and is a key in a Map or a Set', () => {
    const { units } = play(({ units, bee }) => {
      const wounds = new Map([...new Set([...units, bee])].map((unit) => [unit, 3]));
      Object.assign(bee, { ...bee, hp: bee.hp - wounds.get(units.get(1)) });
    });
    expect(units).toEqual([{ ...BEE, hp: 2 }]);
  });

  test('is made from a class, getters and all, and from values that may be undefined', () => {
    class Egg {
      hp = 4;
      target = undefined;
      get x() {
        return fx(this.hp);
      }
    }
    expect(play(({ units }) => void units.add(new Egg())).units[1]).toEqual({
      id: 2,
      x: fx(4),
      hp: 4,
      kind: 'ant',
      target: 0,
    });
  });

  test('is found and removed by methods that were passed around', () => {
    const { units, graves } = play(
      ({
        units,
        graves: { add },
        tick: {
          random: { between, pick },
        },
      }) => {
        [1].map(units.get).forEach(units.remove);
        add({ x: between(7, 7) + pick([1]) });
      },
    );
    expect({ units, graves }).toEqual({ units: [], graves: [{ id: 2, x: 8 }] });
  });
});

test('an array of the state has the methods of any array', () => {
  const { tiles } = play(({ tiles }) => {
    tiles.fill('wall', 0, 2).reverse();
    tiles[0] = tiles.at(-1);
    expect(tiles.filter((tile) => tile === 'wall')).toHaveLength(3);
    expect(Array.from(wordsOf(tiles))).toEqual([1, 0, 1, 1]);
    expect(tiles[4]).toBeUndefined();
  });
  expect(tiles).toEqual(['wall', 'open', 'wall', 'wall']);
});

test.each([
  ['units[id=2].id cannot change', ({ units, bee }) => Object.assign(units.add(), bee)],
  ["'mana' is not a field of units", ({ units }) => units.add({ mana: 1 })],
  ['mana', ({ bee }) => (bee.mana = 1)],
  ['hp', ({ bee }) => delete bee.hp],
  ['bonus', ({ state }) => (state.bonus = 1)],
  ['units', ({ state }) => (state.units = [])],
  ["units[id=1].target: an object cannot be stored. Store a row's id", ({ bee }) => (bee.target = bee)],
  ['units.remove() needs the row itself', ({ units, bee }) => units.remove({ ...bee })],
  ['units.remove() needs the row itself', ({ units }) => units.remove(units.get(99))],
  ['belongs to another table', ({ graves, bee }) => graves.remove(bee)],
  ['Read it before remove()', ({ units, bee, tick }) => (units.remove(bee), tick.emit('died', bee))],
  ['inputs.move is read-only', ({ tick }) => (tick.inputs[0].move = 0)],
  ['tiles[1]: "lava" is not one of open, wall', ({ tiles }) => (tiles[1] = 'lava')],
  ['tiles[4] cannot be set: it always has items 0 to 3', ({ tiles }) => tiles.push('wall')],
  ['tiles[1.5] cannot be set', ({ tiles }) => (tiles[1.5] = 'wall')],
  ['tiles[length] cannot be set', ({ tiles }) => (tiles.length = 0)],
  ['not a copy', ({ tiles }) => wordsOf([...tiles])],
  ['step returned a new state', ({ state }) => ({ ...state, score: 1 })],
  ['step is async', async () => {}],
  ['the event died.hp: 1.5 is not an integer', ({ tick, bee }) => tick.emit('died', { ...bee, hp: 1.5 })],
  ['the event died.x: undefined is not a number', ({ tick }) => tick.emit('died', { hp: 1 })],
  ["'born' is not a declared event", ({ tick }) => tick.emit('born', {})],
])('a slip is named: %s', (message, act) => {
  expect(() => play(act)).toThrow(message);
});

test.each([
  ['state.score is not a field', { state: { score: 0 } }],
  ['state.score is not a field', { state: { score: int } }],
  ['units.bag is not a field', { state: { units: table(1, { bag: table(2, {}) }) } }],
  ['units.bag.item is not a field', { state: { units: table(1, { bag: array(2, array(2, flag)) }) } }],
  ['died.bag is not a field', { events: { died: { bag: array(2, flag) } } }],
  ['died.x is not a field', { events: { died: { x: 'fixed' } } }],
  ["'speed' is not a setting", { settings: { speed: 5 } }],
])('a wrong declaration is named: %s', (message, changes) => {
  expect(() => defineGame({ ...declaration, ...changes, step() {} })).toThrow(message);
});

describe('an event', () => {
  test('is a copy of the declared fields, and of nothing else', () => {
    const { events } = play(({ tick, bee }) => void (tick.emit('died', bee), (bee.hp = 0)));
    expect(events).toStrictEqual([{ type: 'died', tick: 1, x: fx(2), hp: 5, kind: 'bee' }]);
  });

  test('with a wrong value never ends a built match', () => {
    const game = gameWith(({ tick, units, bee }) => {
      tick.emit('died', { x: 1.4, hp: 99, kind: 'wasp' });
      tick.emit('born', {});
      units.remove(bee);
      tick.emit('died', bee);
    });
    const simulation = new Simulation({ game, seed: 1, settings: {} }, 'lenient');
    expect(simulation.step({ number: 1, changes: [], inputs: [] })).toEqual([
      { type: 'died', tick: 1, x: 1, hp: 9, kind: 'ant' },
      { type: 'died', tick: 1, x: 0, hp: 0, kind: 'ant' },
    ]);
  });

  test('from setup arrives once, with the first frame', () => {
    const game = defineGame({ ...declaration, setup: (_, tick) => tick.emit('died', BEE), step() {} });
    expect(new ScriptedMatch(game).run(3).events).toEqual([
      { type: 'died', tick: 0, x: fx(2), hp: 5, kind: 'bee' },
    ]);
  });
});

test('a list that was added later plays with its old records in an older match', () => {
  const walls = addedLater(setting.list({ x: int() }, [{ x: 1 }], 0, 9), [{ x: 7 }, { x: 8 }]);
  const game = defineGame({ ...declaration, settings: { walls }, step() {} });
  expect(new Simulation({ game, seed: 1, settings: {} }).settings.walls).toEqual([{ x: 7 }, { x: 8 }]);
  expect(new ScriptedMatch(game).simulation.settings.walls).toEqual([{ x: 1 }]);
  expect(() => addedLater(walls, [{ x: 0.5 }])).toThrow('[0].x: 0.5 is not an integer');
});

test('running out of row ids is a named error, and the last id can still be loaded', () => {
  const match = new ScriptedMatch(gameWith(() => {}));
  const { words, layout } = match.simulation.store;
  words[layout.tables[0].idWord] = INT32_MAX - 1;
  expect(match.state.units.add().id).toBe(INT32_MAX - 1);
  expect(() => match.state.graves.add()).toThrow(
    'graves.add(): this match has used up its 2147483646 row ids',
  );
  const joiner = new Simulation(match.run().simulation.match);
  joiner.restore(match.simulation.snapshot());
  expect(joiner.checksum()).toBe(match.simulation.checksum());
});
