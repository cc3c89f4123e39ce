import { expect, test } from 'vitest';
import { array, choosable, defineGame, fixed, int, setting, table, text } from '../index.ts';
import { ScriptedMatch } from '../testing/scripted-match.ts';
import { carryToEdit } from './after-edit.ts';

const base = { id: 'yard', seats: 2, input: {}, step() {} };
const settings = {
  usual: setting.int(1, 0, 9),
  chosen: choosable(setting.int(1, 0, 9)),
  tuned: setting.int(1, 0, 9),
  narrowed: choosable(setting.int(1, 0, 9)),
  removed: setting.int(1, 0, 9),
};
const before = defineGame({
  ...base,
  settings,
  state: {
    gone: int(0),
    cows: table(3, { milk: int(0), name: text(6), bag: array(3, int(0)), x: int(), age: int() }),
  },
  migrations: { 'since deleted'() {} },
});

function saveOfYard() {
  const match = new ScriptedMatch(before, { settings: { chosen: 1, tuned: 5, narrowed: 9 } }).join(1);
  for (const milk of [500, 7, 9])
    match.state.cows.add({ milk, name: 'Clover', bag: [1, 2, 3], x: 4, age: milk });
  return match.run(10).save();
}

test('an edit keeps all that fits, and names the rest', () => {
  const after = defineGame({
    ...base,
    settings: {
      usual: setting.int(2, 0, 9),
      chosen: choosable(setting.int(2, 0, 9)),
      tuned: setting.int(2, 0, 9),
      narrowed: choosable(setting.int(2, 0, 3)),
    },
    state: {
      cows: table(2, { milk: int(0, 99), name: text(3), bag: array(2, int(0)), x: fixed, years: int() }),
    },
    migrations: { 'age is in years': (save) => save.rename('cows.age', 'years') },
  });
  const { file, lost } = carryToEdit(before, after, saveOfYard(), { chosen: '1', narrowed: '9' });
  const { simulation, state } = new ScriptedMatch(after, { from: file });
  expect([simulation.frame, simulation.store.personOf(1)]).toEqual([10, 2]);
  expect(simulation.settings).toEqual({ usual: 2, chosen: 1, tuned: 5, narrowed: 2 });
  expect([...state.cows].map(({ milk, name, bag, x, years }) => [milk, name, [...bag], x, years])).toEqual([
    [99, 'Clo', [1, 2], 0, 500],
    [7, 'Clo', [1, 2], 0, 7],
  ]);
  expect(lost.map((line) => /^(?:The setting ')?([\w.]+)/.exec(line)[1])).toEqual([
    'gone',
    'cows',
    'cows.milk',
    'cows.name',
    'cows.bag',
    'cows.x',
    'narrowed',
  ]);
});

test('a migration that throws loses nothing, and says so', () => {
  const migrations = { broken: (save) => save.change('cows.milk', () => JSON.parse('{')) };
  const after = { ...before, rules: { ...before.rules, migrations } };
  expect(() => carryToEdit(before, after, saveOfYard(), {})).toThrow(/'broken' failed/);
});
