import { hashWords } from '../math/hash.ts';
import { type Field, isBoolean } from '../state/fields.ts';
import type { Layout, Section } from '../state/layout.ts';
import { Pages } from '../state/pages.ts';
import type { Snapshot, Store } from '../state/store.ts';
import { sameSectionIn } from './migration.ts';

/** Where one of the file's fields is in today's record and, for a `oneOf`, its old word for each of today's. */
interface Source {
  readonly offset: number;
  readonly oldWords: readonly number[] | undefined;
}

interface SectionPair {
  readonly old: Section;
  readonly today: Section;
  readonly sources: readonly Source[];
}

/** Shows today's state as a file declared it, so that its checksums hold however much the game has gained. */
export class Projection {
  /** The file's. */
  readonly layout: Layout;
  private readonly pairs: readonly SectionPair[];

  private constructor(layout: Layout, pairs: readonly SectionPair[]) {
    this.layout = layout;
    this.pairs = pairs;
  }

  /** Undefined unless today's layout still has all that the old one had, and as many seats. */
  static between(old: Layout, today: Layout): Projection | undefined {
    if (old.shape.seats !== today.shape.seats) return undefined;
    const pairs: SectionPair[] = [];
    for (const section of old.sections) {
      const same = sameSectionIn(today, section);
      if (!same || (section.role === 'array' && same.capacity < section.capacity)) return undefined;
      const sources = Object.entries(section.fields).map(([name, field]) => sourceOf(name, field, same));
      if (!sources.every((source) => source !== undefined)) return undefined;
      pairs.push({ old: section, today: same, sources });
    }
    return new Projection(old, pairs);
  }

  snapshotOf({ words }: Store): Snapshot {
    const countOf = ({ old, today }: SectionPair): number =>
      old.role === 'table' ? words[today.start - 1] : old.capacity;
    const size = this.pairs.reduce(
      (sum, pair) => sum + countOf(pair) * pair.old.stride,
      this.layout.tables.length,
    );
    const snapshot = new Int32Array(size);
    let to = 0;
    for (const pair of this.pairs) {
      const { start, stride } = pair.today;
      if (pair.old.role === 'table') snapshot[to++] = countOf(pair);
      for (let left = countOf(pair), from = start; left > 0; left--, from += stride) {
        for (const { offset, oldWords } of pair.sources)
          snapshot[to++] = oldWords ? oldWords[words[from + offset]] : words[from + offset];
      }
    }
    return snapshot;
  }

  /** What `Store.checksum` gave when the file was made. */
  checksumOf(store: Store): number {
    const snapshot = this.snapshotOf(store);
    let end = this.layout.headWords;
    let hash = new Pages(this.layout, snapshot).hash();
    for (const { stride } of this.layout.tables) {
      const start = end;
      end += 1 + snapshot[start] * stride;
      hash = hashWords(snapshot, start, end, hash);
    }
    return hash;
  }
}

function sourceOf(name: string, old: Field, { fields }: Section): Source | undefined {
  const offset = Object.keys(fields).indexOf(name);
  if (offset < 0) return undefined;
  const today = fields[name];
  if (!old.options !== !today.options || isBoolean(old) !== isBoolean(today)) return undefined;
  return { offset, oldWords: today.options?.map((option) => old.options?.indexOf(option) ?? -1) };
}
