import { hashWords } from '../math/hash.ts';
import type { Access, WriteWatcher } from './access.ts';
import { ArrayStore } from './array.ts';
import { type ArrayDeclaration, type Field, initialWord, type StateArray, type TextField } from './fields.ts';
import {
  type Attachment,
  type AttachmentDeclaration,
  FRAME_WORD,
  type Layout,
  type Presence,
  PRESENCES,
  type Section,
  type StateDeclaration,
  type TableDeclaration,
} from './layout.ts';
import { Pages } from './pages.ts';
import type { Handle } from './record.ts';
import { type ReadonlyTable, type Row, RowStore, type Table } from './table.ts';

/** The state as the rules see it. */
export type State<D extends StateDeclaration> = {
  -readonly [Name in keyof D]: D[Name] extends TableDeclaration<infer F>
    ? Table<F>
    : D[Name] extends ArrayDeclaration<Field<infer Item>>
      ? StateArray<Item>
      : D[Name] extends Field<infer Value>
        ? Value
        : D[Name] extends AttachmentDeclaration<infer A>
          ? Omit<A, keyof Attachment>
          : D[Name] extends TextField
            ? string
            : never;
};

/** The state as a view sees it. An attachment is `unknown`: no use to a view, and the rules' state still fits. */
export type ReadonlyState<D extends StateDeclaration> = {
  readonly [Name in keyof D]: D[Name] extends TableDeclaration<infer F>
    ? ReadonlyTable<Readonly<Row<F>>>
    : D[Name] extends ArrayDeclaration<Field<infer Item>>
      ? readonly Item[]
      : D[Name] extends Field<infer Value>
        ? Value
        : D[Name] extends TextField
          ? string
          : unknown;
};

/** The words in use, in layout order, without the gaps. A simulation's also has its attachments. */
export type Snapshot = Int32Array;

/** One world: its array, and the object through which it is read and written. */
export class Store {
  readonly layout: Layout;
  readonly words: Int32Array;
  readonly state: object;
  /** By name. Only a simulation's store has any. */
  readonly attachments = new Map<string, Attachment>();
  private readonly head: Pages;
  private readonly arrays: ArrayStore[];
  private readonly tables: RowStore[];

  constructor(layout: Layout, use: 'writable' | 'read-only', watcher?: WriteWatcher) {
    const access = use === 'writable' && (watcher ?? true);
    this.layout = layout;
    this.words = new Int32Array(layout.totalWords);
    for (const { role, fields, capacity, start, stride } of layout.sections) {
      if (role === 'table') continue;
      const blank = Object.values(fields).map(initialWord);
      if (stride === 1) this.words.fill(blank[0], start, start + capacity);
      else for (let record = 0; record < capacity; record++) this.words.set(blank, start + record * stride);
    }
    this.head = new Pages(layout, this.words);
    this.arrays = layout.arrays.map((section) => new ArrayStore(section, this.words, this.head, access));
    this.tables = layout.tables.map((section) => new RowStore(section, this.words, access));
    const state = this.handleOn(layout.globals, 0, access);
    layout.arrays.forEach(({ name }, index) => {
      Object.defineProperty(state, name, { value: this.arrays[index].array, enumerable: true });
    });
    layout.tables.forEach(({ name }, index) => {
      Object.defineProperty(state, name, { value: this.tables[index], enumerable: true });
    });
    for (const name of Object.keys(layout.attachments))
      Object.defineProperty(state, name, { get: () => this.attachments.get(name) });
    this.state = Object.preventExtensions(state);
  }

  get frame(): number {
    return this.words[FRAME_WORD];
  }

  /** Rows in all tables. */
  get rowCount(): number {
    return this.tables.reduce((sum, rows) => sum + rows.count, 0);
  }

  /** All but the rows that no table is using. */
  get usedWords(): number {
    const { headWords, tables } = this.layout;
    return tables.reduce((sum, section) => sum + this.endOf(section) - section.start + 1, headWords);
  }

  presenceOf(seat: number): Presence {
    return PRESENCES[this.words[this.layout.presence.start + seat]];
  }

  /** 0 for an empty seat, and for one that the game does not have. */
  personOf(seat: number): number {
    const { start, capacity } = this.layout.people;
    return seat >= 0 && seat < capacity ? this.words[start + seat] : 0;
  }

  handleOn(section: Section, record: number, access: Access): Handle {
    return new section.Handle(this.words, section.start + record * section.stride, access);
  }

  endTick(): void {
    for (const rows of this.tables) rows.compact();
  }

  checksum(): number {
    let hash = this.head.hash();
    for (const section of this.layout.tables) {
      hash = hashWords(this.words, section.start - 1, this.endOf(section), hash);
    }
    return hash;
  }

  /** Copies the array out. Hand in a snapshot that you are done with, and its memory is used again. */
  snapshot(recycled?: Snapshot): Snapshot {
    const { headWords, tables } = this.layout;
    const size = this.usedWords;
    const snapshot = recycled ? resized(recycled, size) : new Int32Array(size);
    this.head.copyTo(snapshot);
    let at = headWords;
    for (const section of tables) {
      const used = this.words.subarray(section.start - 1, this.endOf(section));
      snapshot.set(used, at);
      at += used.length;
    }
    return snapshot;
  }

  /** Copies a snapshot in, unchecked. Check one from outside with `checkSnapshot` first. */
  load(snapshot: Snapshot): void {
    let at = this.layout.headWords;
    this.head.copyFrom(snapshot, (start, end) => {
      for (const items of this.arrays) items.adoptItems(snapshot, start, end);
      this.words.set(snapshot.subarray(start, end), start);
    });
    this.layout.tables.forEach((section, index) => {
      const end = at + 1 + snapshot[at] * section.stride;
      this.words.set(snapshot.subarray(at, end), section.start - 1);
      this.tables[index].adoptRows();
      at = end;
    });
  }

  private endOf(section: Section): number {
    return section.start + this.words[section.start - 1] * section.stride;
  }
}

/** Leaves half as much again to grow into, so that a growing state seldom allocates. */
function resized(snapshot: Snapshot, size: number): Snapshot {
  const fits = snapshot.buffer.byteLength >= size * 4;
  return new Int32Array(fits ? snapshot.buffer : new ArrayBuffer((size + (size >> 1)) * 4), 0, size);
}
