import { type Fields, initialWord, type ValuesOf } from './fields.ts';
import { NEXT_ID_WORD, type Section } from './layout.ts';
import { type Handle, readOnlyError, REMOVED, removedError } from './record.ts';

export type Row<F extends Fields> = ValuesOf<F> & { readonly id: number };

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

export interface Table<F extends Fields> extends ReadonlyTable<Row<F>> {
  /** Adds a row; fields left out start at zero. A full table adds nothing and returns undefined. */
  add(values?: Partial<ValuesOf<F>>): Row<F> | undefined;
  /** Any later use of the row throws. */
  remove(row: Row<F>): void;
  clear(): void;
}

/** Keeps rows side by side in id order, so that cost follows the rows that live. */
export class RowStore implements ReadonlyTable<Handle> {
  count = 0;
  readonly capacity: number;
  private readonly section: Section;
  private readonly words: Int32Array;
  private readonly writable: boolean;
  private readonly blankRow: Int32Array;
  /** One handle for each place. Those from `places` on are spares, left by loading a smaller state. */
  private readonly handles: Handle[] = [];
  /** Places in use, counting rows removed in this tick. */
  private places = 0;

  constructor(section: Section, words: Int32Array, writable: boolean) {
    this.section = section;
    this.capacity = section.capacity;
    this.words = words;
    this.writable = writable;
    this.blankRow = Int32Array.from(Object.values(section.fields), initialWord);
  }

  [Symbol.iterator](): Iterator<Handle> {
    return new RowCursor(this.handles, this.places) as Iterator<Handle>;
  }

  get(id: number): Handle | undefined {
    let low = 0;
    let high = this.places - 1;
    while (low <= high) {
      const place = (low + high) >> 1;
      const idThere = this.words[this.startOf(place)];
      if (idThere === id) return this.handles[place].$at === REMOVED ? undefined : this.handles[place];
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
    return row instanceof this.section.Handle && row.$words === this.words && row.$at !== REMOVED;
  }

  add(values?: object): Handle | undefined {
    if (!this.writable) throw readOnlyError(this.section.name);
    if (this.count === this.capacity || this.places === 2 * this.capacity) return undefined;
    if (values && 'id' in values) throw new Error(`${this.section.name}.add(): the kit chooses the id.`);
    const row = this.occupy(this.places++);
    this.count++;
    this.words.set(this.blankRow, row.$at);
    this.words[row.$at] = this.words[NEXT_ID_WORD]++;
    return Object.assign(row, values);
  }

  remove(row: Handle): void {
    const { name } = this.section;
    if (!this.writable) throw readOnlyError(name);
    if (row.$at === REMOVED) throw removedError(`${name}.remove()`);
    if (!this.has(row)) throw new Error(`${name}.remove(): this row belongs to another table.`);
    row.$at = REMOVED;
    this.count--;
  }

  clear(): void {
    for (const row of this) this.remove(row);
  }

  /** Closes the gaps that removed rows left. Runs between ticks, when no loop is under way. */
  compact(): void {
    this.words[this.section.start - 1] = this.count;
    if (this.count === this.places) return;
    const { handles, words, places } = this;
    const { stride } = this.section;
    let kept = 0;
    for (let place = 0; place < places; place++) {
      const first = place;
      const gap = (first - kept) * stride;
      // Each run of surviving rows moves down in one copy.
      for (; place < places && handles[place].$at !== REMOVED; place++) {
        handles[place].$at -= gap;
        handles[kept++] = handles[place];
      }
      if (gap > 0) words.copyWithin(this.startOf(first) - gap, this.startOf(first), this.startOf(place));
    }
    // Dropping the handles of removed rows is what keeps a stale one throwing for good.
    this.handles.length = this.places = kept;
  }

  /** Takes up the rows that were just copied into the array. */
  adoptRows(): void {
    const count = this.words[this.section.start - 1];
    for (let place = 0; place < count; place++) this.occupy(place);
    for (let place = count; place < this.places; place++) this.handles[place].$at = REMOVED;
    this.count = this.places = count;
  }

  private occupy(place: number): Handle {
    // Sealed, so that writing a field that was never declared throws instead of hiding state.
    this.handles[place] ??= Object.seal(new this.section.Handle(this.words, 0, this.writable));
    this.handles[place].$at = this.startOf(place);
    return this.handles[place];
  }

  private startOf(place: number): number {
    return this.section.start + place * this.section.stride;
  }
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
      if (this.value.$at !== REMOVED) return this;
    }
    this.done = true;
    return this;
  }
}
