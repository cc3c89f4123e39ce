import { type Access, watcherOf } from './access.ts';
import { checkedWord, type FieldValue, fromWord } from './fields.ts';
import type { Section } from './layout.ts';
import type { Pages } from './pages.ts';
import { fixedLength, readOnlyError } from './record.ts';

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

  /** Takes words that are all as they start. */
  constructor(section: Section, stateWords: Int32Array, pages: Pages, access: Access) {
    const { name, fields, start, capacity } = section;
    const words = stateWords.subarray(start, start + capacity);
    const refuse = (_: unknown, key: string | symbol): never => fixedLength(name, key, capacity);
    const watcher = watcherOf(access);
    this.section = section;
    this.words = words;
    this.items = new Array<FieldValue>(capacity).fill(fromWord(fields.item, words[0]));
    Object.defineProperty(this.items, WORDS, { value: words });
    // oxlint-disable-next-line lockstep/no-host-global
    this.array = new Proxy<FieldValue[]>(this.items, {
      set(items, key, value) {
        if (!access) throw readOnlyError(name);
        const index = typeof key === 'string' ? Number(key) : NaN;
        if (words[index] === undefined) refuse(items, key);
        const word = checkedWord(fields.item, value, `${name}[${index}]`);
        watcher?.before();
        words[index] = word;
        items[index] = fromWord(fields.item, word);
        pages.noteWrite(start + index);
        watcher?.after();
        return true;
      },
      defineProperty: refuse,
      deleteProperty: refuse,
    });
  }

  /** Takes up its items among those words of a snapshot. Most are as they were, and comparing is quicker than writing. */
  adoptItems(snapshot: Int32Array, from: number, to: number): void {
    const { items, words } = this;
    const { start, fields } = this.section;
    const end = Math.min(to - start, words.length);
    for (let index = Math.max(from - start, 0); index < end; index++) {
      const word = snapshot[start + index];
      if (word !== words[index]) items[index] = fromWord(fields.item, word);
    }
  }
}
