// A text or an array in a record is a run of words. Most of the kit sees only those, each as a field of its own.
import {
  type ArrayDeclaration,
  checkedWord,
  type Fields,
  type FieldValue,
  fromWord,
  initialWord,
  type RowField,
  type RowFields,
  type TextField,
  toWord,
} from './fields.ts';
import { checkedText, LETTER, lettersOf, textAt } from './text.ts';

export type PlainValue = FieldValue | FieldValue[];

export function isRun(field: RowField): field is TextField | ArrayDeclaration {
  return field.kind === 'text' || field.kind === 'array';
}

export function wordCountOf(field: RowField): number {
  return field.kind === 'text' ? field.maxLength : field.kind === 'array' ? field.length : 1;
}

/** Each field, with where it starts in its record. */
export function placesOf(fields: RowFields): [name: string, field: RowField, offset: number][] {
  let end = 0;
  return Object.entries(fields).map(([name, field]) => {
    const offset = end;
    end += wordCountOf(field);
    return [name, field, offset];
  });
}

/** An item is named as `bag[2]` and a letter as `sign<2>`, so that neither is ever taken for the other. */
export function wordFieldsOf(fields: RowFields): Fields {
  const entries = Object.entries(fields).flatMap(([name, field]) =>
    Array.from({ length: wordCountOf(field) }, (_, index) => {
      if (field.kind === 'text') return [`${name}<${index}>`, LETTER];
      return field.kind === 'array' ? [`${name}[${index}]`, field.item] : [name, field];
    }),
  );
  return Object.fromEntries(entries);
}

export function valueAt(field: RowField, words: Int32Array, at: number): PlainValue {
  if (field.kind === 'text') return textAt(field, words, at);
  if (field.kind !== 'array') return fromWord(field, words[at]);
  return Array.from(words.subarray(at, at + field.length), (word) => fromWord(field.item, word));
}

/** Items left out of an array are as they start. Throws an error that names the field. */
export function checkedRun(field: TextField | ArrayDeclaration, value: unknown, path: string): number[] {
  if (field.kind === 'text') return lettersOf(field, checkedText(field, value, path));
  const { length, item } = field;
  if (!Array.isArray(value) || value.length > length)
    throw new RangeError(`${path} must be an array of at most ${length} items.`);
  return Array.from({ length }, (_, index) =>
    index < value.length
      ? (toWord(item, value[index]) ?? checkedWord(item, value[index], `${path}[${index}]`))
      : initialWord(item),
  );
}
