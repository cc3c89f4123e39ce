// Compares snapshots by field name. No match needs it, so it is kept out of the page's first script.
import { quotient } from '../math/integer.ts';
import { fromWord, showValue } from './fields.ts';
import type { Layout, Section } from './layout.ts';
import { placesOf, valueAt, wordCountOf } from './row-fields.ts';
import { checkSnapshot, type Records } from './snapshot.ts';
import type { Snapshot } from './store.ts';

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
