import { describe, expect, test } from 'vitest';
import { array, defineGame, fixed, fx, int, oneOf, setting, table, text } from '../index.ts';
import type { Migrations } from '../index.ts';
import { makeAttachedGame } from '../testing/attached-game.ts';
import { ScriptedMatch } from '../testing/index.ts';

const unit = { hp: int(0, 100), kind: oneOf('ant', 'bee'), name: text(5), bag: array(3, int(0, 9)) };
const state = { luck: int(), tiles: array(4, oneOf('open', 'wall')), units: table(3, unit) };
const definition = {
  id: 'hive',
  seats: 3,
  input: { move: int(-1, 1) },
  settings: { size: setting.int(2, 0, 9) },
  events: { began: {} },
  state,
  step() {},
};
const hive = defineGame({
  ...definition,
  setup: (_, tick) => tick.emit('began', {}),
  step: (now, tick) => void (now.luck = tick.random.between(0, 999) + tick.inputs[2].move + tick.number),
});

function played() {
  const match = new ScriptedMatch(hive, { seed: 9, settings: { size: 7 } })
    .join(2)
    .input(2, { move: -1 })
    .run(5);
  match.state.tiles[3] = 'wall';
  const [gone] = [{}, { hp: 80, kind: 'bee', name: 'Buzz', bag: [1, 2, 3] }, { hp: 5 }].map(
    match.state.units.add,
  );
  match.state.units.remove(gone);
  return match;
}

const from = played().save();
const units = (fields: object, capacity = 3) => ({ state: { ...state, units: table(capacity, fields) } });
const open = (changes: object, migrations?: Migrations, file = from) =>
  new ScriptedMatch(defineGame({ ...definition, ...changes, migrations }), { from: file });

describe('on the same rules', () => {
  test('a save goes on exactly as the match would have', () => {
    const [match, loaded] = [played(), new ScriptedMatch(hive, { from })];
    expect(loaded.simulation.match).toEqual(match.simulation.match);
    expect(loaded.run(9).simulation.snapshot()).toEqual(match.run(9).simulation.snapshot());
    expect(loaded.save()).toEqual(match.save());
  });

  test("setup's events are heard once", () => {
    const heard = (file) => new ScriptedMatch(hive, { from: file }).run().events.length;
    expect([heard(new ScriptedMatch(hive).save()), heard(from)]).toEqual([1, 0]);
  });

  test('an attachment is kept, unless the save is uploaded or its version is another', () => {
    const { game } = makeAttachedGame();
    const match = new ScriptedMatch(game).run(3);
    const placeIn = (rules, isUploaded) =>
      new ScriptedMatch(rules, { from: match.save(), isUploaded }).state.dice.place;
    expect(match.state.dice.place).not.toBe(1);
    expect(placeIn(game, false)).toBe(match.state.dice.place);
    expect([placeIn(game, true), placeIn(makeAttachedGame('Dice 2').game, false)]).toEqual([1, 1]);
  });
});

describe('on changed rules', () => {
  test('all is carried over by name, and what is new starts as declared', () => {
    const loaded = open({
      seats: 4,
      input: { jump: int(0, 1) },
      settings: { pace: setting.int(4, 0, 9), size: setting.int(1, 0, 20) },
      state: {
        nests: table(2, { x: fixed }),
        units: table(9, {
          age: int(3),
          ...unit,
          kind: oneOf('fly', 'bee', 'ant'),
          name: text(9),
          bag: array(4, int()),
        }),
        tiles: array(5, oneOf('sand', 'wall', 'open')),
        luck: int(),
      },
    });
    expect(JSON.parse(JSON.stringify(loaded.state))).toEqual({
      luck: played().state.luck,
      tiles: ['open', 'open', 'open', 'wall', 'sand'],
      nests: [],
      units: [
        { id: 2, age: 3, hp: 80, kind: 'bee', name: 'Buzz', bag: [1, 2, 3, 0] },
        { id: 3, age: 3, hp: 5, kind: 'ant', name: '', bag: [0, 0, 0, 0] },
      ],
    });
    expect(loaded.simulation.settings).toEqual({ pace: 4, size: 7 });
    expect([loaded.simulation.frame, loaded.state.nests.add().id]).toEqual([5, 4]);
  });

  test('the ticks count on, however they are now split into frames', () => {
    expect(open({ framesPerSecond: 30, ticksPerFrame: 1 }).simulation.frame).toBe(10);
  });

  const { hp, ...withoutHp } = unit;
  test.each([
    ['units.hp is no longer declared', units({ ...withoutHp, health: hp })],
    ['units.hp: 80 is outside 0 to 50', units({ ...unit, hp: int(0, 50) })],
    ['units.hp was a whole number, and is now a fixed value', units({ ...unit, hp: fixed })],
    ['units.kind: "bee" is not one of ant, fly', units({ ...unit, kind: oneOf('ant', 'fly') })],
    ['units.name has 4 code points, and holds 3', units({ ...unit, name: text(3) })],
    ['units.bag must be an array of at most 2', units({ ...unit, bag: array(2, int()) })],
    ['units has 2 rows, and now holds 1', units(unit, 1)],
    ['tiles must be an array of at most 3', { state: { ...state, tiles: array(3, oneOf('open', 'wall')) } }],
    ['tiles is no longer declared.\n  units is no longer declared', { state: { luck: int() } }],
    ['settings.size is no longer declared', { settings: {} }],
    ["The setting 'size' is wrong", { settings: { size: setting.int(2, 0, 5) } }],
    ['seats: there are now 2, and a later one is taken', { seats: 2 }],
    ['ticksPerSecond was 30, and is now 60', { ticksPerFrame: 4 }],
  ])('nothing is lost silently: %s', (message, changes) => {
    expect(() => open(changes)).toThrow(message);
  });
});

describe('migrations', () => {
  test('rename, convert, drop, filter and add', () => {
    const changes = {
      ticksPerFrame: 4,
      settings: { width: setting.int(2, 0, 9) },
      state: {
        bugs: table(1, { health: fixed, load: int() }),
        count: int(),
        queens: table(1, { hp: int() }),
      },
    };
    const loaded = open(changes, {
      'units are bugs'(save) {
        save.rename('units', 'bugs');
        save.rename('bugs.hp', 'health');
        save.rename('settings.size', 'width');
      },
      'all the rest'(save) {
        save.change('bugs.health', (health: number) => fx(health));
        save.set('bugs.load', ({ bag }) => bag[0] + bag[2]);
        save.set('count', () => save.get('bugs').length);
        save.keep('bugs', ({ kind }) => kind === 'bee');
        save.add('queens', { hp: save.get('settings.width') });
        for (const path of ['luck', 'tiles', 'bugs.kind', 'bugs.name', 'bugs.bag', 'never.was'])
          save.drop(path);
        save.ticksPerSecond = 60;
      },
    });
    expect(JSON.parse(JSON.stringify(loaded.state))).toEqual({
      bugs: [{ id: 2, health: fx(80), load: 4 }],
      count: 2,
      queens: [{ id: 4, hp: 7 }],
    });
    expect(loaded.simulation.settings).toEqual({ width: 7 });
  });

  test('run once on a save, and make it too new for the rules before them', () => {
    const migrations: Migrations = {
      halve: (save) => save.change('units.hp', (value: number) => value >> 1),
    };
    const again = open({}, migrations).save();
    expect(open({}, migrations, again).state.units.get(2).hp).toBe(40);
    expect(() => open({}, {}, again)).toThrow("a newer version of 'hive', with the migration 'halve'");
  });

  test.each([
    ["units.hp cannot be renamed 'kind'", (save) => save.rename('units.hp', 'kind')],
    ['units.hp was given no value', (save) => save.change('units.hp', () => {})],
    ['units.id cannot change', (save) => save.set('units.id', () => 1)],
    ['units.hp: 0.5 is not an integer', (save) => save.set('units.hp', () => 0.5)],
  ])('that slip are told so: %s', (message, slip) => {
    expect(() => open({}, { slip })).toThrow(message);
  });
});
