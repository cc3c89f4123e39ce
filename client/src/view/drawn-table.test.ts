import { degrees, fx, type StateOf } from '@lockstep-arena/shared';
import { Store } from '../../../shared/src/state/store.ts';
import { depotGame } from '../../../shared/src/testing/depot-game.ts';
import { testGame } from '../../../shared/src/testing/test-game.ts';
import { expect, test } from 'vitest';
import { DrawnTable } from './drawn-table.ts';

type Walkers = StateOf<typeof testGame>['walkers'];
type Walker = NonNullable<ReturnType<Walkers['get']>>;

/** Both states start with these walkers. `change` then makes the later one differ. */
function drawn(walkers: Partial<Walker>[], change: (rows: Walker[], table: Walkers) => void, share: number) {
  const stores = [0, 1].map(() => new Store(testGame.layout, 'writable'));
  const [previous, current] = stores.map(({ state }) => (state as StateOf<typeof testGame>).walkers);
  for (const table of [previous, current]) for (const walker of walkers) table.add(walker);
  for (const store of stores) store.endTick();
  change([...current], current);
  const table = new DrawnTable(testGame.layout.tables[0]);
  stores[1].endTick();
  table.blend(stores[0].words, stores[1].words, share);
  return { table, rows: table.rows as unknown as Walker[] };
}

test('fixed fields blend into world units, and all others come from the later state', () => {
  const later = { x: fx(6), taps: 9, gait: 'run', isAway: true };
  const { rows } = drawn([{ x: fx(2) }], ([walker]) => Object.assign(walker, later), 0.25);
  expect(rows[0]).toMatchObject({ ...later, x: 3 });
});

test('an angle turns by the short arc, in radians', () => {
  const { rows } = drawn([{ facing: degrees(340) }], ([walker]) => (walker.facing = degrees(40)), 0.5);
  expect(rows[0].facing % (2 * Math.PI)).toBeCloseTo((10 * Math.PI) / 180, 3);
});

test('a teleported row appears in place', () => {
  const { rows } = drawn(
    [{ x: fx(2) }],
    ([walker]) => Object.assign(walker, { x: fx(50), teleports: 1 }),
    0.1,
  );
  expect(rows[0].x).toBe(50);
});

test('rows pair by id as others come and go, and a new one appears in place', () => {
  const change = ([first, second]: Walker[], table: Walkers): void => {
    table.remove(first);
    second.x = fx(20);
    table.add({ x: fx(70) });
  };
  const { rows } = drawn([{ x: fx(-30) }, { x: fx(10) }], change, 0.5);
  expect(rows.map(({ x }) => x)).toEqual([15, 70]);
});

test('a predicted row replaces the one with its id and no other', () => {
  const { table, rows } = drawn([{ x: fx(1) }, { x: fx(2) }], () => {}, 0.5);
  const predicted = { id: rows[1].id, x: fx('7.5'), facing: degrees(90), gait: 'run' };
  table.replace(predicted);
  expect(rows[0].x).toBe(1);
  expect(rows[1]).toMatchObject({ x: 7.5, facing: Math.PI / 2, gait: 'run' });
});

test('a drawn row copies, lists and compares as a plain object', () => {
  const { rows } = drawn([{ x: fx(2), gait: 'run' }], ([walker]) => (walker.x = fx(3)), 0.5);
  const [row] = rows;
  const names = Object.keys(testGame.layout.tables[0].fields) as (keyof Walker)[];
  const plain = Object.fromEntries(names.map((name) => [name, row[name]]));
  const { id, ...rest } = row;
  expect(plain).toMatchObject({ x: 2.5, gait: 'run' });
  expect(Reflect.ownKeys(row)).toEqual(names);
  expect(row).toEqual(plain);
  expect(row).not.toEqual({ ...plain, x: 3 });
  expect({ ...row }).toStrictEqual(plain);
  expect({ id, ...rest }).toStrictEqual(plain);
  expect(JSON.parse(JSON.stringify(row))).toEqual(plain);
  expect(structuredClone(rows)).toEqual([plain]);
  expect(() => (row.x = 1)).toThrow(TypeError);
});

test('a copy outlasts the draw, while the row itself is used again', () => {
  const { table, rows } = drawn([{ x: fx(1) }], () => {}, 0);
  const [row, copy] = [rows[0], { ...rows[0] }];
  table.replace({ ...copy, x: fx(9) } as Walker);
  expect(row.x).toBe(9);
  expect(copy.x).toBe(1);
});

test('a row is found by its id', () => {
  const { table, rows } = drawn([{}, {}, {}, {}, {}], (walkers, all) => all.remove(walkers[2]), 0);
  for (const row of rows) expect(table.get(row.id)).toBe(row);
  for (const id of [0, rows[1].id + 1, 99]) expect(table.get(id)).toBeUndefined();
});

test("a text is drawn as a string, and an array's fixed items blend", () => {
  const [previous, current] = [2, 6].map((x) => {
    const store = new Store(depotGame.layout, 'writable');
    store.state.porters.add({ sign: `at ${x}`, bag: ['ore'], trail: [0, fx(x)], x: fx(x) });
    store.endTick();
    return store;
  });
  const table = new DrawnTable(depotGame.layout.tables[0]);
  table.blend(previous.words, current.words, 0.25);
  const row = { id: 1, seat: 0, sign: 'at 6', bag: ['ore', 'none', 'none'], trail: [0, 3], x: 3 };
  expect({ ...table.rows[0] }).toEqual(row);
  table.replace({ ...row, sign: '🌳', trail: [fx(1), fx(2)], x: fx(9) });
  expect({ ...table.rows[0] }).toEqual({ ...row, sign: '🌳', trail: [1, 2], x: 9 });
});
