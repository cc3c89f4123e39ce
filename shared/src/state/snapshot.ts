// Reads snapshots by field name: to check them, to show them and to compare them.
import { quotient } from '../math/integer.ts';
import { fromWord, showValue } from './fields.ts';
import type { Layout, Section } from './layout.ts';
import { placesOf, type PlainValue, valueAt, wordCountOf } from './row-fields.ts';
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
  const next = (min: number, max: number, section: Section, name: string): number => {
    if (at === snapshot.length) throw new SnapshotError('The state is cut short.');
    const word = snapshot[at++];
    if (word >= min && word <= max) return word;
    throw new SnapshotError(`The state is damaged: ${section.name || 'state'}.${name} cannot be ${word}.`);
  };
  const parts = layout.sections.map((section) => {
    const fields = Object.entries(section.fields).map(([name, { min, max }]) => ({ name, min, max }));
    const count = section.role === 'table' ? next(0, section.capacity, section, 'count') : section.capacity;
    const start = at;
    for (let record = 0, lastId = 0; record < count; record++) {
      for (const { name, min, max } of fields) {
        if (name === 'id') lastId = next(lastId + 1, snapshot[section.idWord] - 1, section, name);
        else next(min, max, section, name);
      }
    }
    return { count, words: snapshot.subarray(start, at) };
  });
  if (at < snapshot.length && !layout.hasAttachments)
    throw new SnapshotError('The state is longer than its layout.');
  return parts;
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

export interface Difference {
  /** Such as `players[id=3].x`. */
  readonly path: string;
  readonly actual: string;
  readonly expected: string;
}

export function diffSnapshots(layout: Layout, actual: Snapshot, expected: Snapshot): Difference[] {
  const [ours, theirs] = [actual, expected].map((snapshot) => checkSnapshot(layout, snapshot));
  const diffs = layout.sections.map((section, index) => diffSection(section, ours[index], theirs[index]));
  // The kit's own words go last: a game's fields say more about the cause.
  return [...diffs.slice(1), diffs[0]].flat();
}

export function showDifference({ path, actual, expected }: Difference): string {
  return `${path} ${actual} here, ${expected} expected`;
}

function diffSection(section: Section, actual: Records, expected: Records): Difference[] {
  const { role, name, stride } = section;
  const diffRecord = recordDiffer(section, actual.words, expected.words);
  if (role === 'table') {
    const [ours, theirs] = [actual, expected].map(
      ({ count, words }) =>
        new Map(Array.from({ length: count }, (_, row) => [words[row * stride], row * stride])),
    );
    return [...new Set([...ours.keys(), ...theirs.keys()])].flatMap((id) => {
      const [path, our, their] = [`${name}[id=${id}]`, ours.get(id), theirs.get(id)];
      if (our !== undefined && their !== undefined) return diffRecord(path, our, their);
      return {
        path,
        actual: ours.has(id) ? 'present' : 'absent',
        expected: theirs.has(id) ? 'present' : 'absent',
      };
    });
  }
  // An array may have a million records, of which few differ.
  const differing = new Set<number>();
  actual.words.forEach((word, at) => word !== expected.words[at] && differing.add(quotient(at, stride)));
  return [...differing].flatMap((index) =>
    diffRecord(
      role === 'kit' || role === 'globals' ? name : `${name}[${index}]`,
      index * stride,
      index * stride,
    ),
  );
}

/** What it returns compares the records that start at two places. */
function recordDiffer(
  { role, declared }: Section,
  actual: Int32Array,
  expected: Int32Array,
): (label: string, our: number, their: number) => Difference[] {
  const places = placesOf(declared);
  return (label, our, their) =>
    places.flatMap(([name, field, offset]) => {
      const path = role === 'array' ? label : label ? `${label}.${name}` : name;
      const differences: Difference[] = [];
      for (let index = 0; index < wordCountOf(field); index++) {
        if (actual[our + offset + index] === expected[their + offset + index]) continue;
        const show = (words: Int32Array, at: number): string => {
          if (field.kind === 'text') return JSON.stringify(valueAt(field, words, at + offset));
          const item = field.kind === 'array' ? field.item : field;
          return showValue(item, fromWord(item, words[at + offset + index]));
        };
        differences.push({
          path: field.kind === 'array' ? `${path}[${index}]` : path,
          actual: show(actual, our),
          expected: show(expected, their),
        });
        if (field.kind === 'text') break;
      }
      return differences;
    });
}
