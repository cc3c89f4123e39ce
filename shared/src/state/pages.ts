// A huge array hardly changes from one frame to the next, so it is hashed and copied a page at a time.
import { hashWords } from '../math/hash.ts';
import type { Layout } from './layout.ts';

const PAGE_BITS = 12;
const PAGE_WORDS = 1 << PAGE_BITS;
/** Released replays have arrays up to this long, and their checksums must stay as they are. */
const LONGEST_UNPAGED = 512 * 512;

/** Stands for what a page holds: two copies of a page that have the same mark are alike. */
interface Mark {
  hash?: number;
}

/** By the memory of a store or a snapshot. So a snapshot is never written to: change a copy. */
// oxlint-disable-next-line lockstep/no-host-global -- It only spares work.
const MARKS = new WeakMap<object, (Mark | undefined)[]>();

function marksOf({ buffer }: Int32Array): (Mark | undefined)[] {
  const marks = MARKS.get(buffer) ?? [];
  // oxlint-disable-next-line lockstep/no-module-state -- It only spares work.
  MARKS.set(buffer, marks);
  return marks;
}

/** The words before the first table, of a store or a snapshot. Without a huge array they are one page. */
export class Pages {
  private readonly words: Int32Array;
  private readonly marks: (Mark | undefined)[];
  /** Only a page that lies within a huge array gets a mark, since nothing tells of writes elsewhere. */
  private readonly spans: { start: number; end: number; isMarked: boolean }[] = [];

  constructor({ arrays, headWords }: Layout, words: Int32Array) {
    const huge = arrays.filter(({ capacity }) => capacity > LONGEST_UNPAGED);
    const size = huge.length > 0 ? PAGE_WORDS : headWords;
    this.words = words;
    this.marks = huge.length > 0 ? marksOf(words) : [];
    for (let start = 0; start < headWords; start += size) {
      const end = Math.min(start + size, headWords);
      const isMarked = huge.some((array) => start >= array.start && end <= array.start + array.capacity);
      this.spans.push({ start, end, isMarked });
    }
  }

  noteWrite(at: number): void {
    this.marks[at >> PAGE_BITS] = undefined;
  }

  hash(): number {
    const hashes = this.spans.map(
      ({ start, end }, page) => ((this.markOf(page) ?? {}).hash ??= hashWords(this.words, start, end, 0)),
    );
    return hashes.length === 1 ? hashes[0] : hashWords(new Int32Array(hashes), 0, hashes.length, 0);
  }

  copyTo(snapshot: Int32Array): void {
    const theirs = marksOf(snapshot);
    this.spans.forEach(({ start, end }, page) => {
      const mark = this.markOf(page);
      if (!mark || mark !== theirs[page]) snapshot.set(this.words.subarray(start, end), start);
      theirs[page] = mark;
    });
  }

  /** Calls `copy` for each page that may differ. */
  copyFrom(snapshot: Int32Array, copy: (start: number, end: number) => void): void {
    const theirs = marksOf(snapshot);
    this.spans.forEach(({ start, end }, page) => {
      if (!theirs[page] || theirs[page] !== this.marks[page]) copy(start, end);
      this.marks[page] = theirs[page];
    });
  }

  private markOf(page: number): Mark | undefined {
    return this.spans[page].isMarked ? (this.marks[page] ??= {}) : undefined;
  }
}
