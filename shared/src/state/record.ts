// A record behaves as a plain object, but its fields are accessors onto words of the state's one array.
import { type Access, watcherOf } from './access.ts';
import { checkedWord, fromWord, isBoolean, toWord, whyNotHeld } from './fields.ts';
import type { ArrayDeclaration, Field, Fields, FieldValue, RowFields, TextField } from './fields.ts';
import { checkedRun, isRun, placesOf } from './row-fields.ts';
import { textAt } from './text.ts';

export const REMOVED = -1;
/** Names the method that gives a plain copy, for a console to print. */
export const INSPECT = Symbol.for('nodejs.util.inspect.custom');

export type HandleClass = new (words: Int32Array, at: number, access: Access) => Handle;

/** Names a record in errors, such as `players[id=3].`, from the index of its first word. */
type Prefix = (words: Int32Array, at: number) => string;

/**
 * What the accessors work on. Spread and `Object.keys` do not see these, and `$` keeps them apart from a
 * game's names. Private fields would hide them as well, but made the horde's tick twice as slow.
 */
export class Handle {
  declare $words: Int32Array;
  declare readonly $access: Access;
  /** The index of the record's first word, or REMOVED. */
  declare $at: number;

  constructor(words: Int32Array, at: number, access: Access) {
    Object.defineProperty(this, '$words', { value: words, writable: true });
    Object.defineProperty(this, '$access', { value: access });
    Object.defineProperty(this, '$at', { value: at, writable: true });
  }

  /** Node's console would otherwise show each field as `[Getter/Setter]`. */
  [INSPECT](): object | string {
    return this.$at === REMOVED ? '[removed row]' : { ...this };
  }
}

/** Made once per declaration, so that all simulations of a game share one shape and stay fast. */
export function handleClassFor(fields: RowFields, prefix: Prefix): HandleClass {
  const accessors = placesOf(fields).map(([name, field, offset]) => ({
    name,
    descriptor: isRun(field)
      ? runAccessorsFor(name, field, offset, prefix)
      : accessorsFor(name, field, offset, prefix),
  }));
  return class Row extends Handle {
    constructor(words: Int32Array, at: number, access: Access) {
      super(words, at, access);
      accessors.forEach(({ name, descriptor }) => Object.defineProperty(this, name, descriptor));
    }
  };
}

function accessorsFor(name: string, field: Field, offset: number, prefix: Prefix): PropertyDescriptor {
  const { min, max, options } = field;
  const pathOf = (handle: Handle): string => prefix(handle.$words, handle.$at) + name;

  function getNumber(this: Handle): number {
    return this.$words[this.$at + offset];
  }
  function getBoolean(this: Handle): boolean {
    return this.$words[this.$at + offset] !== 0;
  }
  function getOption(this: Handle): unknown {
    return options![this.$words[this.$at + offset]];
  }
  function set(this: Handle, value: unknown): void {
    if (this.$at === REMOVED) throw removedError(pathOf(this));
    if (!this.$access) throw readOnlyError(pathOf(this));
    const word = toWord(field, value);
    if (word === undefined) throw new RangeError(`${pathOf(this)}: ${whyNotHeld(field, value)}`);
    if (this.$access === true) this.$words[this.$at + offset] = word;
    else writeRun(this, offset, [word]);
  }
  /** The usual write, kept small enough for the engine to inline. */
  function setNumber(this: Handle, value: number): void {
    if ((value | 0) === value && value >= min && value <= max && this.$access === true) {
      this.$words[this.$at + offset] = value;
    } else {
      set.call(this, value);
    }
  }
  /** A row may be given back a copy of itself. */
  function setId(this: Handle, value: unknown): void {
    if (value === getNumber.call(this)) return;
    throw new TypeError(
      `${pathOf(this)} cannot change: the kit gives out ids. To copy the other fields, write const { id, ...fields } = row.`,
    );
  }

  if (name === 'id') return { enumerable: true, get: getNumber, set: setId };
  if (options) return { enumerable: true, get: getOption, set };
  if (isBoolean(field)) return { enumerable: true, get: getBoolean, set };
  return { enumerable: true, get: getNumber, set: setNumber };
}

function runAccessorsFor(
  name: string,
  field: TextField | ArrayDeclaration,
  offset: number,
  prefix: Prefix,
): PropertyDescriptor {
  // oxlint-disable-next-line lockstep/no-host-global -- It keeps no state, only the way to it.
  const arrays = new WeakMap<Handle, FieldValue[]>();

  function pathToWrite({ $words, $at, $access }: Handle): string {
    const path = prefix($words, $at) + name;
    if ($at === REMOVED) throw removedError(path);
    if (!$access) throw readOnlyError(path);
    return path;
  }
  /** It keeps no items of its own, so it follows the row when that moves or is loaded. */
  function arrayOn(row: Handle, { length, item }: ArrayDeclaration): FieldValue[] {
    const refuse = (_: unknown, key: string | symbol): never => fixedLength(pathToWrite(row), key, length);
    const indexOf = (key: string | symbol): number =>
      typeof key === 'string' && Object.hasOwn(blank, key) ? Number(key) : NaN;
    const blank = Object.defineProperty(new Array<FieldValue>(length).fill(0), INSPECT, {
      value: () => [...array],
    });
    // oxlint-disable-next-line lockstep/no-host-global
    const array: FieldValue[] = new Proxy<FieldValue[]>(blank, {
      get(_, key) {
        const index = indexOf(key);
        return index >= 0 ? fromWord(item, row.$words[row.$at + offset + index]) : blank[key as keyof object];
      },
      set(_, key, value) {
        const index = indexOf(key);
        if (!(index >= 0)) refuse(_, key);
        writeRun(row, offset + index, [checkedWord(item, value, `${pathToWrite(row)}[${index}]`)]);
        return true;
      },
      defineProperty: refuse,
      deleteProperty: refuse,
    });
    arrays.set(row, array);
    return array;
  }

  return {
    enumerable: true,
    get(this: Handle): unknown {
      if (field.kind === 'text') return textAt(field, this.$words, this.$at + offset);
      return arrays.get(this) ?? arrayOn(this, field);
    },
    set(this: Handle, value: unknown): void {
      writeRun(this, offset, checkedRun(field, value, pathToWrite(this)));
    },
  };
}

function writeRun({ $words, $at, $access }: Handle, offset: number, run: readonly number[]): void {
  watcherOf($access)?.before();
  for (let index = 0; index < run.length; index++) $words[$at + offset + index] = run[index];
  watcherOf($access)?.after();
}

export function fixedLength(path: string, key: string | symbol, length: number): never {
  throw new RangeError(`${path}[${String(key)}] cannot be set: it always has items 0 to ${length - 1}.`);
}

/**
 * Stands in for the array of a removed row, and throws when it is touched. So a getter needs no check of its own,
 * and is small enough for the engine to inline everywhere.
 */
export function removedWords(table: string, fields: Fields): Int32Array {
  const refuse = (_: unknown, index: string | symbol): never => {
    throw removedError(`${table}[removed].${Object.keys(fields)[Number(index) - REMOVED]}`);
  };
  // oxlint-disable-next-line lockstep/no-host-global
  return new Proxy<Int32Array>(new Int32Array(), { get: refuse, set: refuse });
}

export function removedError(path: string): Error {
  return new Error(
    `${path}: this row was removed. Read it before remove(), or keep its id and look it up with get().`,
  );
}

export function readOnlyError(path: string): Error {
  return new TypeError(
    `${path} is read-only here. Only the rules change state, and only players change input.`,
  );
}
