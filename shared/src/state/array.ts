import { checkedWord, type FieldValue, fromWord } from './fields.ts';
import type { Section } from './layout.ts';
import { readOnlyError } from './record.ts';

/** An array of the state. Its items can be written, but its length is the declared one. */
export interface StateArray<Value> extends ReadonlyArray<Value> {
  [index: number]: Value;
  fill(value: Value, start?: number, end?: number): this;
}

const WORDS = Symbol.for('lockstep.words');

/**
 * The numbers behind an array of the state, for a loop that must be quick: a flag is 0 or 1, and a
 * name is its place in the `oneOf`. They follow the array. Write to the array, never to them.
 */
export function wordsOf(array: readonly FieldValue[]): ArrayLike<number> {
  if (WORDS in array) return array[WORDS] as Int32Array;
  throw new TypeError('wordsOf() needs an array of the state itself, not a copy.');
}

/** Keeps a real array in step with its words, so that all of an array's methods work on it. */
export class ArrayStore {
  /** What rules and views get. It checks each write. */
  readonly array: FieldValue[];
  private readonly section: Section;
  private readonly words: Int32Array;
  private readonly items: FieldValue[];

  constructor(section: Section, stateWords: Int32Array, isWritable: boolean) {
    const { name, fields, start, capacity } = section;
    const words = stateWords.subarray(start, start + capacity);
    const refuse = (_: unknown, key: string | symbol): never => {
      throw new RangeError(
        `${name}[${String(key)}] cannot be set: it always has items 0 to ${capacity - 1}.`,
      );
    };
    this.section = section;
    this.words = words;
    this.items = [];
    this.adoptItems();
    Object.defineProperty(this.items, WORDS, { value: words });
    // oxlint-disable-next-line lockstep/no-host-global
    this.array = new Proxy<FieldValue[]>(this.items, {
      set(items, key, value) {
        if (!isWritable) throw readOnlyError(name);
        const index = typeof key === 'string' ? Number(key) : NaN;
        if (words[index] === undefined) refuse(items, key);
        words[index] = checkedWord(fields.item, value, `${name}[${index}]`);
        items[index] = fromWord(fields.item, words[index]);
        return true;
      },
      defineProperty: refuse,
      deleteProperty: refuse,
    });
  }

  /** Takes up the words that were just copied in. */
  adoptItems(): void {
    const { items, words } = this;
    const { item } = this.section.fields;
    for (let index = 0; index < words.length; index++) items[index] = fromWord(item, words[index]);
  }
}
