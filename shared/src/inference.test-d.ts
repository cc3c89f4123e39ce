// What a declaration infers. The type checker is the test: nothing here runs.
import { expectTypeOf } from 'vitest';
import { array, attachment, defineGame, fixed, flag, int, list, oneOf, pulse, rowId } from './index.ts';
import { setting, table, text } from './index.ts';
import type {
  Attachment,
  CommandOf,
  EventOf,
  InputOf,
  ReadonlyStateOf,
  RowOf,
  SettingsOf,
  StateOf,
  Tick,
} from './index.ts';

declare const dice: Attachment & { roll(): number };

const declaration = {
  input: { move: int(-1, 1), jump: pulse },
  state: {
    phase: oneOf('lobby', 'play'),
    tiles: array(9, oneOf('open', 'wall')),
    units: table(9, { x: fixed, isAlive: flag }),
    dice: attachment('Dice 1', () => dice),
  },
  settings: { mode: setting.oneOf('duel', 'war'), walls: setting.list({ x: fixed }, [], 0, 9) },
  events: { died: { unit: rowId }, won: {} },
  commands: { move: { units: list(rowId, 9), gait: oneOf('walk', 'run') }, resign: {} },
};
type Declared = typeof declaration;

function helper(_state: StateOf<Declared>, _tick: Tick<Declared, { size: number }>): void {}
/** A check that the rules share with the view. It has no use for `scratch`. */
function check(_state: ReadonlyStateOf<Declared>, _tick: Tick<Declared>): void {}

export const game = defineGame({
  id: 'typed',
  seats: 2,
  ...declaration,
  prepare: () => ({ size: 1 }),
  step(state, tick) {
    helper(state, tick);
    check(state, tick);
    state.dice.roll();
    expectTypeOf(state.phase).toEqualTypeOf<'lobby' | 'play'>();
    expectTypeOf(state.tiles[0]).toEqualTypeOf<'open' | 'wall'>();
    expectTypeOf(tick.scratch).toEqualTypeOf<{ size: number }>();
    state.tiles[0] = 'wall';
    for (const command of tick.commands) {
      if (command.type === 'move') expectTypeOf(command.units).toEqualTypeOf<readonly number[]>();
      else expectTypeOf(command).toEqualTypeOf<Readonly<{ type: 'resign'; seat: number }>>();
    }
    for (const unit of state.units) {
      state.units.add({ ...unit, x: 1 });
      // @ts-expect-error The kit gives out ids.
      unit.id = 1;
    }
    // @ts-expect-error A full table adds nothing.
    state.units.add().x = 1;
    // @ts-expect-error It is not declared.
    state.units.add({ y: 1 });
    // @ts-expect-error It is not an option.
    state.phase = 'over';
    // @ts-expect-error The length is fixed.
    state.tiles.push('open');
    // @ts-expect-error Only players change input.
    tick.inputs[0].move = 1;
    // @ts-expect-error A field is missing.
    tick.emit('died', {});
    // @ts-expect-error It is not declared.
    tick.emit('lost', {});
  },
});

export function view(state: ReadonlyStateOf<typeof game>): void {
  // @ts-expect-error Only the rules change state.
  state.tiles[0] = 'wall';
  // @ts-expect-error Only the rules change state.
  state.units.add();
  // @ts-expect-error Only the rules change state.
  for (const unit of state.units) unit.x = 1;
  // @ts-expect-error Only the rules have attachments.
  state.dice.roll();
}

expectTypeOf<RowOf<typeof game, 'units'>>().branded.toEqualTypeOf<{
  x: number;
  isAlive: boolean;
  readonly id: number;
}>();
expectTypeOf<InputOf<typeof game>>().toEqualTypeOf<Readonly<{ move: number; jump: boolean }>>();
expectTypeOf<SettingsOf<typeof game>['mode']>().toEqualTypeOf<'duel' | 'war'>();
expectTypeOf<SettingsOf<typeof game>['walls']>().toEqualTypeOf<readonly Readonly<{ x: number }>[]>();
expectTypeOf<EventOf<typeof game>['type']>().toEqualTypeOf<'died' | 'won'>();
expectTypeOf<CommandOf<typeof game, 'move'>['gait']>().toEqualTypeOf<'walk' | 'run'>();
expectTypeOf<CommandOf<Omit<Declared, 'commands'>>>().toBeNever();

export const signs = defineGame({
  id: 'signs',
  seats: 2,
  input: {},
  state: { title: text(9), chests: table(9, { label: text(9), slots: array(4, oneOf('none', 'ore')) }) },
  events: { named: { label: text(9) } },
  step(state, tick) {
    expectTypeOf(state.title).toEqualTypeOf<string>();
    state.chests.add({ label: 'Mine', slots: ['ore'] });
    for (const chest of state.chests) {
      expectTypeOf(chest.slots[0]).toEqualTypeOf<'none' | 'ore'>();
      chest.slots[1] = 'ore';
      tick.emit('named', chest);
      // @ts-expect-error The length is fixed.
      chest.slots.push('ore');
      // @ts-expect-error It stays text.
      chest.label = 1;
    }
  },
});
