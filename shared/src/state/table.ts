import { INT32_MAX } from '../math/integer.ts';
import { type Access, watcherOf } from './access.ts';
import { initialWord, type RowFields, type ValuesOf } from './fields.ts';
import type { Section } from './layout.ts';
import { type Handle, INSPECT, readOnlyError, REMOVED, removedError, removedWords } from './record.ts';

export type Row<F extends RowFields> = ValuesOf<F> & { readonly id: number };

/** Rows iterate oldest first. A loop skips rows removed under it, and does not visit rows added under it. */
export interface ReadonlyTable<R> extends Iterable<R> {
  readonly count: number;
  readonly capacity: number;
  /** The row with this id, or undefined once it is removed. */
  get(id: number): R | undefined;
  find(matches: (row: R) => boolean): R | undefined;
  /** False once the row is removed. */
  has(row: R): boolean;
}

export interface Table<F extends RowFields> extends ReadonlyTable<Row<F>> {
  /**
   * Adds a row with a new id, even if the values are another row's. Fields left out start at zero.
   * A full table adds nothing and returns undefined.
   */
  add(values?: Partial<ValuesOf<F>>): Row<F> | undefined;
  /** Any later use of the row throws. */
  remove(row: Row<F>): void;
  clear(): void;
}

/** Keeps rows side by side in id order, so that cost follows the rows that live. */
export class RowStore implements ReadonlyTable<Handle> {
  readonly capacity: number;
  readonly #section: Section;
  readonly #words: Int32Array;
  readonly #removedWords: Int32Array;
  readonly #access: Access;
  readonly #blankRow: Int32Array;
  /** Without `id`. */
  readonly #fieldNames: string[];
  /** One handle for each place. Those from `places` on are spares, left by loading a smaller state. */
  readonly #handles: Handle[] = [];
  /** Places in use, counting rows removed in this tick. */
  #places = 0;
  #count = 0;

  constructor(section: Section, words: Int32Array, access: Access) {
    this.capacity = section.capacity;
    this.#section = section;
    this.#words = words;
    this.#removedWords = removedWords(section.name, section.fields);
    this.#access = access;
    this.#blankRow = Int32Array.from(Object.values(section.fields), initialWord);
    this.#fieldNames = Object.keys(section.declared).slice(1);
    // So that `dead.forEach(units.remove)` and `ids.map(units.get)` work.
    for (const name of ['get', 'find', 'has', 'add', 'remove', 'clear'] as const)
      Object.defineProperty(this, name, { value: this[name].bind(this) });
    Object.freeze(this);
  }

  get count(): number {
    return this.#count;
  }

  [Symbol.iterator](): Iterator<Handle> {
    return new RowCursor(this.#handles, this.#places) as Iterator<Handle>;
  }

  toJSON(): Handle[] {
    return [...this];
  }

  [INSPECT](): Handle[] {
    return [...this];
  }

  get(id: number): Handle | undefined {
    let low = 0;
    let high = this.#places - 1;
    while (low <= high) {
      const place = (low + high) >> 1;
      const idThere = this.#words[this.#startOf(place)];
      if (idThere === id) return isRemoved(this.#handles[place]) ? undefined : this.#handles[place];
      if (idThere < id) low = place + 1;
      else high = place - 1;
    }
    return undefined;
  }

  find(matches: (row: Handle) => boolean): Handle | undefined {
    for (const row of this) if (matches(row)) return row;
    return undefined;
  }

  has(row: Handle): boolean {
    return row instanceof this.#section.Handle && row.$words === this.#words;
  }

  add(values: Readonly<Record<string, unknown>> = {}): Handle | undefined {
    const { name, declared, idWord } = this.#section;
    if (!this.#access) throw readOnlyError(name);
    // Values with an id come from a row, perhaps of a table with more fields. Otherwise one too many is a slip.
    const stranger = 'id' in values ? undefined : Object.keys(values).find((key) => !(key in declared));
    if (stranger) throw new TypeError(`${name}.add(): '${stranger}' is not a field of ${name}. Declare it.`);
    if (this.#count === this.capacity || this.#places === 2 * this.capacity) return undefined;
    if (this.#words[idWord] === INT32_MAX) {
      throw new RangeError(
        `${name}.add(): this match has used up its ${INT32_MAX - 1} row ids. Use rows again instead of adding new ones.`,
      );
    }
    watcherOf(this.#access)?.before();
    const at = this.#startOf(this.#places);
    const row = this.#occupy(this.#places++) as Handle & Record<string, unknown>;
    this.#count++;
    this.#words.set(this.#blankRow, at);
    this.#words[at] = this.#words[idWord]++;
    for (const key of this.#fieldNames) if (values[key] !== undefined) row[key] = values[key];
    watcherOf(this.#access)?.after();
    return row;
  }

  remove(row: Handle): void {
    const { name } = this.#section;
    if (!this.#access) throw readOnlyError(name);
    if (row?.$at === undefined)
      throw new TypeError(
        `${name}.remove() needs the row itself, not a copy or an id. Look it up with get().`,
      );
    if (isRemoved(row)) throw removedError(`${name}.remove()`);
    if (!this.has(row)) throw new Error(`${name}.remove(): this row belongs to another table.`);
    watcherOf(this.#access)?.before();
    this.#vacate(row);
    this.#count--;
    watcherOf(this.#access)?.after();
  }

  clear(): void {
    for (const row of this) this.remove(row);
  }

  /** Closes the gaps that removed rows left. Runs between ticks, when no loop is under way. */
  compact(): void {
    const handles = this.#handles;
    const words = this.#words;
    const places = this.#places;
    const { start, stride } = this.#section;
    words[start - 1] = this.#count;
    if (this.#count === places) return;
    let kept = 0;
    for (let place = 0; place < places; place++) {
      const first = place;
      const to = this.#startOf(kept);
      // Each run of surviving rows moves down in one copy.
      for (; place < places && !isRemoved(handles[place]); place++) {
        handles[place].$at = start + kept * stride;
        handles[kept++] = handles[place];
      }
      if (to < this.#startOf(first)) words.copyWithin(to, this.#startOf(first), this.#startOf(place));
    }
    // Dropping the handles of removed rows is what keeps a stale one throwing for good.
    handles.length = this.#places = kept;
  }

  /** Takes up the rows that were just copied into the array. */
  adoptRows(): void {
    const count = this.#words[this.#section.start - 1];
    for (let place = 0; place < count; place++) this.#occupy(place);
    for (let place = count; place < this.#places; place++) this.#vacate(this.#handles[place]);
    this.#count = this.#places = count;
  }

  #occupy(place: number): Handle {
    // Closed, so that writing a field that was never declared throws instead of hiding state.
    const handle = (this.#handles[place] ??= Object.preventExtensions(
      new this.#section.Handle(this.#words, 0, this.#access),
    ));
    handle.$words = this.#words;
    handle.$at = this.#startOf(place);
    return handle;
  }

  #vacate(handle: Handle): void {
    handle.$words = this.#removedWords;
    handle.$at = REMOVED;
  }

  #startOf(place: number): number {
    return this.#section.start + place * this.#section.stride;
  }
}

function isRemoved(row: Handle): boolean {
  return row.$at === REMOVED;
}

/** An iterator that is its own result, so that a loop allocates nothing for each row. */
class RowCursor {
  value: Handle | undefined = undefined;
  done = false;
  private readonly handles: readonly Handle[];
  private readonly end: number;
  private place = 0;

  constructor(handles: readonly Handle[], end: number) {
    this.handles = handles;
    this.end = end;
  }

  next(): this {
    while (this.place < this.end) {
      this.value = this.handles[this.place++];
      if (!isRemoved(this.value)) return this;
    }
    this.done = true;
    return this;
  }
}
