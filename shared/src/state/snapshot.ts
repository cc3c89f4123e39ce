// Reads snapshots by field name: to check them and to show them.
import { fromWord } from './fields.ts';
import type { Layout, Section } from './layout.ts';
import { placesOf, type PlainValue, valueAt } from './row-fields.ts';
import type { Snapshot } from './store.ts';

export type PlainRecord = Record<string, PlainValue>;
export type PlainState = Record<string, PlainValue | PlainRecord[]>;

export class SnapshotError extends Error {
  override readonly name = 'SnapshotError';
}

/** One section's part of a snapshot. */
export interface Records {
  readonly count: number;
  readonly words: Int32Array;
}

/** Each section's part, in layout order. Throws a SnapshotError unless the layout could hold them. */
export function checkSnapshot(layout: Layout, snapshot: Snapshot): Records[] {
  let at = 0;
  const parts = layout.sections.map((section) => {
    const { role, capacity, stride } = section;
    const count = role === 'table' ? snapshot[at++] : capacity;
    if (count < 0 || count > capacity) throw damaged(section, 'count', count);
    const words = snapshot.subarray(at, (at += count * stride));
    if (!(at <= snapshot.length)) throw new SnapshotError('The state is cut short.');
    Object.entries(section.fields).forEach(([name, { min, max }], offset) => {
      const isId = name === 'id';
      const most = isId ? snapshot[section.idWord] - 1 : max;
      for (let index = offset, least = isId ? 1 : min; index < words.length; index += stride) {
        if (words[index] < least || words[index] > most) throw damaged(section, name, words[index]);
        if (isId) least = words[index] + 1;
      }
    });
    return { count, words };
  });
  if (at < snapshot.length && !layout.hasAttachments)
    throw new SnapshotError('The state is longer than its layout.');
  return parts;
}

function damaged({ name }: Section, field: string, word: number): SnapshotError {
  return new SnapshotError(`The state is damaged: ${name || 'state'}.${field} cannot be ${word}.`);
}

/** The game's own state as plain objects, with an array for each table. */
export function plainState(layout: Layout, snapshot: Snapshot): PlainState {
  const state: PlainState = {};
  checkSnapshot(layout, snapshot).forEach((records, index) => {
    const section = layout.sections[index];
    const { role, name, fields } = section;
    if (role === 'globals') Object.assign(state, plainRecords(section, records)[0]);
    if (role === 'array') state[name] = Array.from(records.words, (word) => fromWord(fields.item, word));
    if (role === 'table') state[name] = plainRecords(section, records);
  });
  return state;
}

export function plainRecords(
  { declared, stride }: Pick<Section, 'declared' | 'stride'>,
  { count, words }: Records,
): PlainRecord[] {
  const places = placesOf(declared);
  return Array.from({ length: count }, (_, index) => {
    const record: PlainRecord = {};
    for (const [name, field, offset] of places) record[name] = valueAt(field, words, index * stride + offset);
    return record;
  });
}
