import { modulo, quotient } from '../math/integer.ts';
import {
  checkedWord,
  type Field,
  type Fields,
  type FieldValue,
  fromWord,
  initialWord,
} from '../state/fields.ts';

/** A whole input as one integer. 0 is neutral: nothing held and nothing tapped. */
export type PackedInput = number;

export const NEUTRAL: PackedInput = 0;

const MAX_INPUT_VALUES = 0x1000000000000;
const MAX_PULSES = 16;
/** More than can differ in 6 bytes. */
const MAX_INPUT_FIELDS = 64;

/** Each field is one digit of the packed number, in a base as large as the field's range. */
interface Digit {
  readonly name: string;
  /** Names it in errors. */
  readonly path: string;
  readonly field: Field;
  readonly base: number;
  readonly weight: number;
}

export class InputCodec {
  /** Every integer from 0 to just below this is a valid input. */
  readonly valueCount: number = 1;
  readonly byteLength: number = 0;
  /** In the order declared. */
  private readonly digits: Digit[] = [];
  /** Pulses are the lowest digits, so they form a bit mask below this. */
  private readonly pulseLimit: number = 1;

  constructor(fields: Fields) {
    const entries = Object.entries(fields);
    if (entries.length > MAX_INPUT_FIELDS)
      throw new RangeError(`An input has at most ${MAX_INPUT_FIELDS} fields.`);
    const pulseCount = entries.filter(([, field]) => field.kind === 'pulse').length;
    this.valueCount = 1 << pulseCount;
    for (const [name, field] of entries) {
      const base = field.max - field.min + 1;
      const isPulse = field.kind === 'pulse';
      const weight = isPulse ? this.pulseLimit : this.valueCount;
      this.digits.push({ name, path: `input.${name}`, field, base, weight });
      if (isPulse) this.pulseLimit *= base;
      else this.valueCount *= base;
    }
    if (pulseCount > MAX_PULSES || this.valueCount > MAX_INPUT_VALUES) {
      throw new RangeError(
        `An input must fit in 6 bytes, with at most ${MAX_PULSES} pulses. Narrow its ranges.`,
      );
    }
    for (let reach = 1; reach < this.valueCount; reach *= 256) this.byteLength++;
  }

  /** Fields left out are neutral. */
  pack(input: Readonly<Record<string, unknown>>): PackedInput {
    let packed = NEUTRAL;
    for (const { name, path, field, base, weight } of this.digits) {
      if (input[name] === undefined) continue;
      packed += modulo(checkedWord(field, input[name], path) - initialWord(field), base) * weight;
    }
    return packed;
  }

  unpack(packed: PackedInput): Record<string, FieldValue> {
    return Object.fromEntries(
      this.digits.map((digit) => [digit.name, fromWord(digit.field, wordOf(digit, packed))]),
    );
  }

  /** Gives `into` the values that `input` would have after `pack` and `unpack`, and allocates nothing. */
  copy(input: Readonly<Record<string, FieldValue | undefined>>, into: Record<string, FieldValue>): void {
    for (const { name, path, field } of this.digits) {
      const value = input[name];
      into[name] = fromWord(
        field,
        value === undefined ? initialWord(field) : checkedWord(field, value, path),
      );
    }
  }

  /** One field of an input, or undefined if it has no such field. */
  read(packed: PackedInput, name: string): FieldValue | undefined {
    const digit = this.digits.find((each) => each.name === name);
    return digit && fromWord(digit.field, wordOf(digit, packed));
  }

  /** Writes one word for each field, in the order declared. */
  unpackInto(packed: PackedInput, words: Int32Array, start: number): void {
    for (let index = 0; index < this.digits.length; index++)
      words[start + index] = wordOf(this.digits[index], packed);
  }

  /** The input without its taps. */
  held(packed: PackedInput): PackedInput {
    return packed - (packed % this.pulseLimit);
  }

  /** What `newer` holds, with the taps of both. */
  latch(older: PackedInput, newer: PackedInput): PackedInput {
    return this.held(newer) + ((older % this.pulseLimit) | (newer % this.pulseLimit));
  }

  /** True for a tap, a button, or a stick that starts, stops or reverses. Other changes are analog drift. */
  isPress(before: PackedInput, after: PackedInput): boolean {
    return this.digits.some((digit) => {
      const [was, is] = [wordOf(digit, before), wordOf(digit, after)];
      if (digit.field.kind === 'pulse') return is === 1;
      if (digit.field.kind === 'flag' || digit.field.kind === 'oneOf') return was !== is;
      return digit.field.min < 0 && Math.sign(was) !== Math.sign(is);
    });
  }
}

function wordOf({ field, base, weight }: Digit, packed: PackedInput): number {
  const word = initialWord(field) + (quotient(packed, weight) % base);
  return word > field.max ? word - base : word;
}
