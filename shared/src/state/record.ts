// A record behaves as a plain object, but its fields are accessors onto words of the state's one array.
import { type Field, type Fields, isBoolean, toWord, whyNotHeld } from './fields.ts';

export const REMOVED = -1;

export type HandleClass = new (words: Int32Array, at: number, isWritable: boolean) => Handle;

/** Names a record in errors, such as `players[id=3].`, from the index of its first word. */
type Prefix = (words: Int32Array, at: number) => string;

/**
 * What the accessors work on. Spread and `Object.keys` do not see these, and `$` keeps them apart from a
 * game's names. Private fields would hide them as well, but made the horde's tick twice as slow.
 */
export class Handle {
  declare $words: Int32Array;
  declare readonly $isWritable: boolean;
  /** The index of the record's first word, or REMOVED. */
  declare $at: number;

  constructor(words: Int32Array, at: number, isWritable: boolean) {
    Object.defineProperty(this, '$words', { value: words, writable: true });
    Object.defineProperty(this, '$isWritable', { value: isWritable });
    Object.defineProperty(this, '$at', { value: at, writable: true });
  }

  /** Node's console would otherwise show each field as `[Getter/Setter]`. */
  [Symbol.for('nodejs.util.inspect.custom')](): object | string {
    return this.$at === REMOVED ? '[removed row]' : { ...this };
  }
}

/** Made once per declaration, so that all simulations of a game share one shape and stay fast. */
export function handleClassFor(fields: Fields, prefix: Prefix): HandleClass {
  const accessors = Object.entries(fields).map(([name, field], offset) => ({
    name,
    descriptor: accessorsFor(name, field, offset, prefix),
  }));
  return class Row extends Handle {
    constructor(words: Int32Array, at: number, isWritable: boolean) {
      super(words, at, isWritable);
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
    if (!this.$isWritable) throw readOnlyError(pathOf(this));
    const word = toWord(field, value);
    if (word === undefined) throw new RangeError(`${pathOf(this)}: ${whyNotHeld(field, value)}`);
    this.$words[this.$at + offset] = word;
  }
  /** The usual write, kept small enough for the engine to inline. */
  function setNumber(this: Handle, value: number): void {
    if ((value | 0) === value && value >= min && value <= max && this.$isWritable) {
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
