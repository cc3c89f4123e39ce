// Input is what is held: the newest wins. A command is what is said: each one counts, once and in order.
import { type Field, type FieldValue, type TextField } from '../state/fields.ts';

/** Packed. Any 2,000 ids fit, and so do 10,000 that were given out close together. */
export const MAX_COMMAND_BYTES = 10_000;
export const MAX_LIST_LENGTH = 16_384;
export const MAX_COMMAND_TYPES = 256;
export const MAX_COMMAND_FIELDS = 64;

export interface ListField<Value extends FieldValue = FieldValue> {
  readonly kind: 'list';
  readonly item: Field<Value>;
  readonly maxLength: number;
}

export type CommandFields = Readonly<Record<string, Field | ListField | TextField>>;
export type CommandsDeclaration = Readonly<Record<string, CommandFields>>;

export type CommandValues<F> = {
  readonly [Name in keyof F]: F[Name] extends TextField
    ? string
    : F[Name] extends ListField<infer Item>
      ? readonly Item[]
      : F[Name] extends Field<infer Value>
        ? Value
        : never;
};

/** A command of any game, as the kit passes it on. */
export interface Command {
  readonly type: string;
  readonly [name: string]: FieldValue | readonly FieldValue[];
}

/** For a command: up to `maxLength` values, such as the ids of the selected units. Their order is kept. */
export function list<Value extends FieldValue>(item: Field<Value>, maxLength: number): ListField<Value> {
  if (!Number.isInteger(maxLength) || maxLength < 1 || maxLength > MAX_LIST_LENGTH)
    throw new RangeError(`list(…, ${maxLength}): the greatest length must be from 1 to ${MAX_LIST_LENGTH}.`);
  return { kind: 'list', maxLength, item };
}
