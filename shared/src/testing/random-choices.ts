// What a player might do who mashes every control.
import type { Random } from '../math/random.ts';
import type { CommandFields, ListField } from '../rules/commands.ts';
import type { Game } from '../rules/game.ts';
import type { PackedInput } from '../rules/input.ts';
import { ONE } from '../math/fixed.ts';
import { type Field, type FieldValue, fromWord, rowId } from '../state/fields.ts';
import type { ReadonlyTable } from '../state/table.ts';
import { listFor } from '../state/text.ts';

/** A longer list might not fit in a command. */
const LONGEST_LIST = 2000;
/** Most of a fixed value's range lies far outside any world. */
const NEARBY = 64 * ONE;

type AnyRow = Readonly<Record<string, FieldValue>> & { readonly id: number };

export function randomInput({ input, inputCodec }: Game, random: Random): PackedInput {
  const entries = Object.entries(input).map(([name, field]) => {
    if (field.kind === 'pulse') return [name, random.between(1, 4) === 1];
    // Real sticks are often at rest or at an end, and so are the bugs.
    if (random.between(1, 4) === 1)
      return [name, random.pick([undefined, fromWord(field, field.min), fromWord(field, field.max)])];
    return [name, fromWord(field, random.between(field.min, field.max))];
  });
  return inputCodec.pack(Object.fromEntries(entries));
}

/** Its ids are mostly those of real rows, and often the sender's own. Now and then a value is absurd. */
export function randomCommand(game: Game, state: object, seat: number, random: Random): Uint8Array {
  const isRare = (): boolean => random.between(1, 10) === 1;
  const tables = game.layout.tables.map(({ name }) => [
    ...(state[name as keyof object] as ReadonlyTable<AnyRow>),
  ]);

  function someRows(): AnyRow[] {
    const rows = tables.some(({ length }) => length > 0)
      ? random.pick(tables.filter(({ length }) => length > 0))
      : [];
    const own = rows.filter((row) => row.seat === seat);
    return own.length > 0 && random.between(0, 1) === 0 ? own : rows;
  }

  function value(field: Field): FieldValue {
    if (isRare()) return fromWord(field, random.pick([field.min, field.max]));
    const rows = field === rowId ? someRows() : [];
    if (rows.length > 0) return random.pick(rows).id;
    const reach = field.kind === 'fixed' ? NEARBY >> random.between(0, 3) : Infinity;
    return fromWord(field, random.between(Math.max(field.min, -reach), Math.min(field.max, reach)));
  }

  function values({ item, maxLength }: ListField): FieldValue[] {
    const most = Math.min(maxLength, LONGEST_LIST);
    if (item !== rowId || isRare())
      return Array.from({ length: random.between(0, Math.min(most, 20)) }, () => value(item));
    const odds = random.pick([1, 1, 2, 10]);
    return someRows()
      .filter(() => random.between(1, odds) === 1)
      .slice(0, most)
      .map(({ id }) => id);
  }

  function anyValue(field: CommandFields[string]): unknown {
    if (field.kind === 'text') return String.fromCodePoint(...values(listFor(field)).map(Number));
    return field.kind === 'list' ? values(field) : value(field);
  }

  const type = random.pick(Object.keys(game.commands));
  const entries = Object.entries(game.commands[type]).map(([name, field]) => [name, anyValue(field)]);
  return game.commandCodec.pack(type, Object.fromEntries(entries));
}
