import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fx } from '../math/fixed.ts';
import { angle, fixed, flag, int, oneOf } from './fields.ts';
import { Layout, table } from './layout.ts';
import { diffSnapshots, showDifference } from './diff.ts';
import { checkSnapshot, plainState } from './snapshot.ts';
import { Store } from './store.ts';

const layout = new Layout({
  seats: 1,
  input: {},
  state: {
    round: int(1, 9),
    players: table(4, {
      x: fixed,
      facing: angle,
      health: int(0, 100),
      isReady: flag,
      pose: oneOf('stand', 'sit'),
    }),
    coins: table(1000, { x: fixed }),
  },
});

function open(access = 'writable') {
  const store = new Store(layout, access);
  return { store, state: store.state, players: store.state.players };
}

const idsOf = (rows) => [...rows].map(({ id }) => id);

describe('fields', () => {
  test('start nearest to zero, and read back what was written', () => {
    const { store, state, players } = open();
    const player = players.add({ x: fx('1.5'), isReady: true });
    player.pose = 'sit';
    player.facing = -1;
    player.health = -player.health;
    store.endTick();
    expect(state.round).toBe(1);
    expect(plainState(layout, store.snapshot()).players).toEqual([
      { id: 1, x: 98304, facing: 65535, health: 0, isReady: true, pose: 'sit' },
    ]);
  });

  test.each([
    ['x', 1.5, "players[id=1].x: 1.5 is not an integer. Write fx('1.5')"],
    ['x', NaN, 'players[id=1].x: NaN is not a number'],
    ['x', undefined, 'players[id=1].x: undefined is not a number'],
    ['x', 2 ** 31, 'players[id=1].x: 32768 is outside'],
    ['facing', 0.5, 'players[id=1].facing: 0.5 is not an integer'],
    ['health', 101, 'players[id=1].health: 101 is outside 0 to 100'],
    ['isReady', 1, 'players[id=1].isReady: 1 is not true or false'],
    ['pose', 'fly', 'players[id=1].pose: "fly" is not one of stand, sit'],
    ['id', 7, 'players[id=1].id'],
    ['mana', 3, 'mana'],
  ])('refuse %s = %s by name', (field, value, message) => {
    expect(() => (open().players.add()[field] = value)).toThrow(message);
  });

  test('cannot be written through a read-only store', () => {
    const [source, view] = [open(), open('read-only')];
    source.players.add();
    source.store.endTick();
    view.store.load(source.store.snapshot());
    expect(() => (view.players.get(1).health = 5)).toThrow('players[id=1].health is read-only');
    expect(() => (view.state.round = 2)).toThrow('round is read-only');
    expect(() => view.players.add()).toThrow('players is read-only');
    expect(() => view.players.clear()).toThrow('players is read-only');
  });

  test('cannot take a name that the kit uses', () => {
    expect(() => new Layout({ seats: 1, input: {}, state: { rows: table(1, { id: fixed }) } })).toThrow(
      "rows: 'id'",
    );
  });
});

describe('tables', () => {
  test('a full table adds nothing, and has room as soon as a row goes', () => {
    const { players } = open();
    const rows = Array.from({ length: 5 }, () => players.add());
    expect(rows[4]).toBeUndefined();
    players.remove(rows[0]);
    expect(players.add().id).toBe(5);
  });

  test('a loop skips rows removed under it, and does not visit rows added under it', () => {
    const { players } = open();
    const rows = [players.add(), players.add(), players.add()];
    const visited = [];
    for (const row of players) {
      visited.push(row.id);
      if (row === rows[0]) players.remove(rows[1]);
      players.remove(row);
      players.add();
    }
    expect([visited, idsOf(players)]).toEqual([
      [1, 3],
      [4, 5],
    ]);
  });

  test('a removed row throws for good, even once its place is taken', () => {
    const { store, players } = open();
    const gone = players.add();
    players.remove(gone);
    store.endTick();
    players.add();
    expect(() => gone.x).toThrow('players[removed].x: this row was removed');
    expect(() => (gone.x = 1)).toThrow('was removed');
    expect(() => players.remove(gone)).toThrow('was removed');
    expect([players.get(1), players.has(gone)]).toEqual([undefined, false]);
  });

  test('behave as a plain list does, through any adds, removals and reloads', () => {
    const steps = fc.array(fc.tuple(fc.constantFrom('add', 'add', 'remove', 'end', 'reload'), fc.nat(999)), {
      maxLength: 60,
      size: 'max',
    });
    const check = (actions) => {
      let { store } = open();
      let model = [];
      let nextId = 1;
      for (const [action, number] of actions) {
        const { coins } = store.state;
        if (action === 'add') {
          coins.add({ x: number });
          model.push({ id: nextId++, x: number });
        } else if (action === 'remove' && model.length > 0) {
          const { id } = model[number % model.length];
          coins.remove(coins.get(id));
          model = model.filter((row) => row.id !== id);
        } else {
          store.endTick();
          const snapshot = store.snapshot();
          if (action === 'reload') (store = open().store).load(snapshot);
        }
      }
      expect([...store.state.coins].map(({ id, x }) => ({ id, x }))).toEqual(model);
    };
    fc.assert(fc.property(steps, check));
  });
});

describe('snapshots', () => {
  function filled() {
    const opened = open();
    opened.players.add({ x: fx('12.5') });
    opened.players.add();
    opened.store.endTick();
    return opened;
  }

  test('hold the live rows, not the capacity', () => {
    expect(filled().store.snapshot().length).toBe(layout.headWords + 2 + 2 * 6);
  });

  test('are refused when cut short, too long or out of range', () => {
    const snapshot = filled().store.snapshot();
    expect(() => checkSnapshot(layout, snapshot.subarray(0, -1))).toThrow('cut short');
    expect(() => checkSnapshot(layout, Int32Array.of(...snapshot, 0))).toThrow('longer');
    expect(() => checkSnapshot(layout, snapshot.with(layout.headWords, 5))).toThrow(
      'players.count cannot be 5',
    );
    expect(() => checkSnapshot(layout, snapshot.with(layout.headWords + 1, 2))).toThrow('players.id');
  });

  test('differ by named fields and rows', () => {
    const [ours, theirs] = [filled(), filled()];
    theirs.players.get(1).x = fx('12.25');
    theirs.players.remove(theirs.players.get(2));
    theirs.store.endTick();
    expect(diffSnapshots(layout, ours.store.snapshot(), theirs.store.snapshot()).map(showDifference)).toEqual(
      ['players[id=1].x 12.5 here, 12.25 expected', 'players[id=2] present here, absent expected'],
    );
  });
});
