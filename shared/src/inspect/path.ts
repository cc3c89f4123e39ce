// Names one value of the state, as errors and diffs do: `winner`, `tiles[4]`, `units[id=3].bag[0]`.
import { wordsOf } from '../state/array.ts';
import { type Field, type FieldValue, flag, fromWord, type TextField } from '../state/fields.ts';
import type { StateDeclaration } from '../state/layout.ts';
import type { ReadonlyTable } from '../state/table.ts';
import { type AnyValues, valueText } from './units.ts';

const PATH = /^(\w+)(?:\[id=(\d+)\](?:\.(\w+))?)?(?:\[(\d+)\])?$/;

export class PathError extends Error {
  override readonly name = 'PathError';
}

export interface Path {
  readonly text: string;
  /** Of a part of the state. */
  readonly name: string;
  readonly id: number | undefined;
  /** Of a row's field. */
  readonly key: string | undefined;
  readonly index: number | undefined;
  /** A row alone is a flag, which is true for as long as the row is there. */
  readonly field: Field | TextField;
}

/** Undefined while there is no such row. */
export type PathValue = FieldValue | undefined;

/** Throws a PathError that says what could be meant. */
export function parsePath(declaration: StateDeclaration, text: string): Path {
  const fail = (why: string): never => {
    throw new PathError(`${JSON.stringify(text)} names no value. ${why}`);
  };
  const pick = <Part>(parts: Readonly<Record<string, Part>>, name: string, owner: string): Part =>
    Object.hasOwn(parts, name) ? parts[name] : fail(`${owner} has: ${Object.keys(parts).join(', ')}.`);

  const [, name, id, key, index] =
    PATH.exec(text) ?? fail('Write it as FIELD, ARRAY[4], TABLE[id=3] or TABLE[id=3].FIELD.');
  const part = pick(declaration, name, 'The state');
  if (part.kind === 'attachment') return fail(`${name} is an attachment. Ask of a field that it writes.`);
  if (part.kind === 'table' && !id) fail(`${name} is a table. Name a row by its id, as in ${name}[id=3].`);
  if (part.kind !== 'table' && id) fail(`${name} is no table.`);
  const declared = part.kind !== 'table' ? part : key ? pick(part.fields, key, `A row of ${name}`) : flag;
  if (declared.kind !== 'array' && index) fail(`${key ?? name} is no array.`);
  if (declared.kind === 'array' && !(Number(index) < declared.length))
    fail(`${key ?? name} is an array. Name an item, from [0] to [${declared.length - 1}].`);
  return {
    text,
    name,
    id: id ? Number(id) : undefined,
    key,
    index: index ? Number(index) : undefined,
    field: declared.kind === 'array' ? declared.item : declared,
  };
}

export function pathIfDeclared(declaration: StateDeclaration, text: string): Path | undefined {
  try {
    return parsePath(declaration, text);
  } catch (error) {
    if (error instanceof PathError) return undefined;
    throw error;
  }
}

/** It reads the state as rules do, so the state may be that of any release's frozen rules. */
export function valueOf(state: object, { name, id, key, index, field }: Path): PathValue {
  let value = (state as AnyValues)[name];
  if (id !== undefined) {
    const row = rowsOf(state, name).get(id);
    if (!row || !key) return row && true;
    value = row[key];
  }
  if (index === undefined) return value as FieldValue;
  const items = value as FieldValue[];
  // The words are what is checksummed, even if something wrote them behind the array's back.
  return key ? items[index] : fromWord(field as Field, wordsOf(items)[index]);
}

export function rowsOf(state: object, table: string): ReadonlyTable<AnyValues & { readonly id: number }> {
  return state[table as keyof object];
}

export function pathValueText({ id, key, field }: Path, value: PathValue): string {
  if (value === undefined) return 'absent';
  return id !== undefined && !key ? 'present' : valueText(field, value);
}
