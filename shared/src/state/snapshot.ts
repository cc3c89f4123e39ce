// Reads snapshots by field name: to check them, to show them and to compare them.
import { type FieldValue, fromWord, showValue } from './fields.ts';
import type { Layout, Section } from './layout.ts';
import type { Snapshot } from './store.ts';

export type PlainRecord = Record<string, FieldValue>;
export type PlainState = Record<string, FieldValue | FieldValue[] | PlainRecord[]>;

export class SnapshotError extends Error {
  override readonly name = 'SnapshotError';
}

/** The records of each section, in layout order. Throws a SnapshotError unless the layout could hold them. */
export function readSnapshot(layout: Layout, snapshot: Snapshot): PlainRecord[][] {
  let at = 0;
  const next = (min: number, max: number, section: Section, name: string): number => {
    if (at === snapshot.length) throw new SnapshotError('The state is cut short.');
    const word = snapshot[at++];
    if (word >= min && word <= max) return word;
    throw new SnapshotError(`The state is damaged: ${section.name || 'state'}.${name} cannot be ${word}.`);
  };
  const sections = layout.sections.map((section) => {
    const isTable = section.role === 'table';
    const fields = Object.entries(section.fields);
    const count = isTable ? next(0, section.capacity, section, 'count') : section.capacity;
    let lastId = 0;
    return Array.from({ length: count }, () => {
      const record: PlainRecord = {};
      for (const [name, field] of fields) {
        if (name === 'id') record.id = lastId = next(lastId + 1, snapshot[section.idWord] - 1, section, name);
        else record[name] = fromWord(field, next(field.min, field.max, section, name));
      }
      return record;
    });
  });
  if (at < snapshot.length && !layout.hasAttachments)
    throw new SnapshotError('The state is longer than its layout.');
  return sections;
}

export function checkSnapshot(layout: Layout, snapshot: Snapshot): void {
  readSnapshot(layout, snapshot);
}

/** The game's own state as plain objects, with an array for each table. */
export function plainState(layout: Layout, snapshot: Snapshot): PlainState {
  const state: PlainState = {};
  readSnapshot(layout, snapshot).forEach((records, index) => {
    const { role, name } = layout.sections[index];
    if (role === 'globals') Object.assign(state, records[0]);
    if (role === 'array') state[name] = records.map(({ item }) => item);
    if (role === 'table') state[name] = records;
  });
  return state;
}

export interface Difference {
  /** Such as `players[id=3].x`. */
  readonly path: string;
  readonly actual: string;
  readonly expected: string;
}

export function diffSnapshots(layout: Layout, actual: Snapshot, expected: Snapshot): Difference[] {
  const [ours, theirs] = [actual, expected].map((snapshot) => readSnapshot(layout, snapshot));
  const diffs = layout.sections.map((section, index) => diffSection(section, ours[index], theirs[index]));
  // The kit's own words go last: a game's fields say more about the cause.
  return [...diffs.slice(1), diffs[0]].flat();
}

export function showDifference({ path, actual, expected }: Difference): string {
  return `${path} ${actual} here, ${expected} expected`;
}

function diffSection(section: Section, actual: PlainRecord[], expected: PlainRecord[]): Difference[] {
  const [ours, theirs] = [actual, expected].map(
    (records) => new Map(records.map((record, index) => [labelOf(section, record, index), record])),
  );
  return [...new Set([...ours.keys(), ...theirs.keys()])].flatMap((label) => {
    const [our, their] = [ours.get(label), theirs.get(label)];
    if (!our || !their) {
      return { path: label, actual: our ? 'present' : 'absent', expected: their ? 'present' : 'absent' };
    }
    return Object.entries(section.fields)
      .filter(([name]) => our[name] !== their[name])
      .map(([name, field]) => ({
        path: section.role === 'array' ? label : label ? `${label}.${name}` : name,
        actual: showValue(field, our[name]),
        expected: showValue(field, their[name]),
      }));
  });
}

function labelOf({ role, name }: Section, record: PlainRecord, index: number): string {
  if (role === 'table') return `${name}[id=${record.id}]`;
  return role === 'kit' || role === 'globals' ? name : `${name}[${index}]`;
}
