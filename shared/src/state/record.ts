// A record looks like an object, but its fields are accessors onto words of the state's one array.
import { type Field, type Fields, isBoolean, toWord, whyNotHeld } from './fields.ts';

export const REMOVED = -1;

/** What the accessors work on. `$` keeps these names apart from a game's field names. */
export class Handle {
  readonly $words: Int32Array;
  readonly $writable: boolean;
  /** The index of the record's first word, or REMOVED. */
  $at: number;

  constructor(words: Int32Array, at: number, writable: boolean) {
    this.$words = words;
    this.$writable = writable;
    this.$at = at;
  }
}

export type HandleClass = new (words: Int32Array, at: number, writable: boolean) => Handle;

/** Names a record in errors, such as `players[id=3].`. */
type Prefix = (handle: Handle) => string;

/** Made once per declaration, so that all simulations of a game share one shape and stay fast. */
export function handleClassFor(fields: Fields, prefix: Prefix): HandleClass {
  class Accessors extends Handle {}
  Object.entries(fields).forEach(([name, field], offset) => {
    const pathOf = (handle: Handle): string => prefix(handle) + name;
    const descriptor = { ...accessorsFor(field, offset, pathOf), enumerable: true };
    if (name === 'id')
      descriptor.set = function (this: Handle): never {
        throw new TypeError(`${pathOf(this)} cannot change: the kit gives out ids.`);
      };
    Object.defineProperty(Accessors.prototype, name, descriptor);
  });
  return Accessors;
}

function accessorsFor(field: Field, offset: number, pathOf: Prefix): PropertyDescriptor {
  const { min, max, options } = field;

  function getNumber(this: Handle): number {
    if (this.$at === REMOVED) throw removedError(pathOf(this));
    return this.$words[this.$at + offset];
  }
  function getBoolean(this: Handle): boolean {
    if (this.$at === REMOVED) throw removedError(pathOf(this));
    return this.$words[this.$at + offset] !== 0;
  }
  function getOption(this: Handle): unknown {
    if (this.$at === REMOVED) throw removedError(pathOf(this));
    return options?.[this.$words[this.$at + offset]];
  }
  function set(this: Handle, value: unknown): void {
    if (this.$at === REMOVED) throw removedError(pathOf(this));
    if (!this.$writable) throw readOnlyError(pathOf(this));
    const word = toWord(field, value);
    if (word === undefined) throw new RangeError(`${pathOf(this)}: ${whyNotHeld(field, value)}`);
    this.$words[this.$at + offset] = word;
  }
  /** The usual write, kept small enough for the engine to inline. */
  function setNumber(this: Handle, value: number): void {
    if ((value | 0) === value && value >= min && value <= max && this.$writable && this.$at !== REMOVED) {
      this.$words[this.$at + offset] = value;
    } else {
      set.call(this, value);
    }
  }

  if (options) return { get: getOption, set };
  return isBoolean(field) ? { get: getBoolean, set } : { get: getNumber, set: setNumber };
}

export function removedError(path: string): Error {
  return new Error(`${path}: this row was removed. Keep a row's id, and look it up with get().`);
}

export function readOnlyError(path: string): Error {
  return new TypeError(
    `${path} is read-only here. Only the rules change state, and only players change input.`,
  );
}
