// A text takes a word for each code point that it may hold: the code point plus one, or 0 past its end.
import { type Field, int, type TextField } from './fields.ts';

export const MAX_TEXT_LENGTH = 16_384;
export const LETTER: Field<number> = int(0, 0x110000);

/** A string of up to `maxLength` code points. In a command, the relay's filter may change it, or leave it empty. */
export function text(maxLength: number): TextField {
  if (!Number.isInteger(maxLength) || maxLength < 1 || maxLength > MAX_TEXT_LENGTH)
    throw new RangeError(`text(${maxLength}): the greatest length must be from 1 to ${MAX_TEXT_LENGTH}.`);
  const field: TextField = { kind: 'text', maxLength };
  return Object.defineProperty(field, 'toJSON', { value: () => listFor(field) });
}

/** A command carries a text as the list of its code points, and a file declares it as that. */
export function listFor({ maxLength }: TextField): { kind: 'list'; maxLength: number; item: Field<number> } {
  return { kind: 'list', maxLength, item: int(0, 0x10ffff) };
}

export function checkedText({ maxLength }: TextField, value: unknown, path: string): string {
  if (typeof value !== 'string') throw new TypeError(`${path} must be a string.`);
  const { length } = Array.from(value);
  if (length <= maxLength) return value;
  throw new RangeError(`${path} has ${length} code points, and holds ${maxLength} at most. Cut it shorter.`);
}

/** As much of a value as the field can hold. */
export function nearestText({ maxLength }: TextField, value: unknown): string {
  return typeof value === 'string' ? Array.from(value).slice(0, maxLength).join('') : '';
}

export function textAt({ maxLength }: TextField, words: ArrayLike<number>, at: number): string {
  let value = '';
  for (let index = at; index < at + maxLength && words[index] > 0; index++)
    value += String.fromCodePoint(words[index] - 1);
  return value;
}

/** Takes a string that fits. */
export function lettersOf({ maxLength }: TextField, value: string): number[] {
  const letters = Array.from(value);
  return Array.from({ length: maxLength }, (_, index) => (letters[index]?.codePointAt(0) ?? -1) + 1);
}
