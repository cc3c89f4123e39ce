// Input is what is held: the newest wins. A command is what is said: each one counts, once and in order.
import { type Field, type FieldValue, int } from '../state/fields.ts';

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

/** JSON leaves a symbol out, so files know a text as the list of code points that it travels as. */
const IS_TEXT = Symbol('text');

export interface TextField extends ListField<number> {
  readonly [IS_TEXT]: true;
}

export type CommandFields = Readonly<Record<string, Field | ListField>>;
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
  checkLength(`list(…, ${maxLength})`, maxLength);
  return { kind: 'list', maxLength, item };
}

/** For a command: a line of up to `maxLength` code points. The relay's filter may change it, or leave it empty. */
export function text(maxLength: number): TextField {
  checkLength(`text(${maxLength})`, maxLength);
  return { ...list(int(0, 0x10ffff), maxLength), [IS_TEXT]: true };
}

export function isText(field: Field | ListField): field is TextField {
  return IS_TEXT in field;
}

function checkLength(call: string, maxLength: number): void {
  if (!Number.isInteger(maxLength) || maxLength < 1 || maxLength > MAX_LIST_LENGTH)
    throw new RangeError(`${call}: the greatest length must be from 1 to ${MAX_LIST_LENGTH}.`);
}
