// The kinds of value that state, input, events and settings are declared with. All but a text and an array take one word.
import { type Angle, FULL_TURN } from '../math/angle.ts';
import { type Fixed, ONE, toFloat } from '../math/fixed.ts';
import { clamp, INT32_MAX, INT32_MIN } from '../math/integer.ts';

export const FIELD_KINDS = [
  'int',
  'fixed',
  'angle',
  'flag',
  'pulse',
  'oneOf',
  'teleports',
  'rotation',
] as const;

export type FieldValue = number | boolean | string;

export interface Field<Value extends FieldValue = FieldValue> {
  readonly kind: (typeof FIELD_KINDS)[number];
  readonly min: number;
  readonly max: number;
  /** The word that it starts as, if not the one nearest to zero. */
  readonly initial?: number;
  /** The names of a `oneOf` field. On the other kinds it only carries the value's type. */
  readonly options?: readonly Value[];
}

export type Fields = Readonly<Record<string, Field>>;

export interface TextField {
  readonly kind: 'text';
  /** In code points. */
  readonly maxLength: number;
}

export interface ArrayDeclaration<F extends Field = Field> {
  readonly kind: 'array';
  readonly length: number;
  readonly item: F;
}

/** An array of the state. Its items can be written, but its length is the declared one. */
export interface StateArray<Value> extends ReadonlyArray<Value> {
  [index: number]: Value;
  fill(value: Value, start?: number, end?: number): this;
}

export type RowField = Field | TextField | ArrayDeclaration;
/** What a table's rows may have. */
export type RowFields = Readonly<Record<string, RowField>>;

/** The plain object that a set of fields describes. */
export type ValuesOf<F extends RowFields> = {
  -readonly [Name in keyof F]: F[Name] extends Field<infer Value>
    ? Value
    : F[Name] extends TextField
      ? string
      : F[Name] extends ArrayDeclaration<Field<infer Item>>
        ? StateArray<Item>
        : never;
};

/** A whole number from `min` to `max`, both included. */
export function int(min: number = INT32_MIN, max: number = INT32_MAX): Field<number> {
  if ((min | 0) !== min || (max | 0) !== max || min > max) {
    throw new RangeError(`int(${min}, ${max}) needs two 32-bit integers, the smaller one first.`);
  }
  return { kind: 'int', min, max };
}

/** One of a few names, such as the states of a state machine. It starts as the first. */
export function oneOf<const Name extends string>(...options: [Name, ...Name[]]): Field<Name> {
  return { kind: 'oneOf', min: 0, max: options.length - 1, options };
}

/** A Q16.16 number. The view blends it. */
export const fixed: Field<Fixed> = { kind: 'fixed', min: INT32_MIN, max: INT32_MAX };
/** A direction, which wraps round when written. The view blends it by the short arc. */
export const angle: Field<Angle> = { kind: 'angle', min: 0, max: FULL_TURN - 1 };
export const flag: Field<boolean> = { kind: 'flag', min: 0, max: 1 };
/** For input: a tap, which is true on exactly one tick. */
export const pulse: Field<boolean> = { kind: 'pulse', min: 0, max: 1 };
/** The id of a row in any table, or 0 for none. */
export const rowId: Field<number> = int(0);
/** Add 1 when a row jumps to a new place, and the view shows it there without sliding. */
export const teleports: Field<number> = { kind: 'teleports', min: 0, max: INT32_MAX };

const rotationPart: Field<Fixed> = { kind: 'rotation', min: -ONE, max: ONE };
/** A turn in three dimensions, as a unit quaternion. Spread it into a row. The view blends it by the short arc. */
export const rotation = {
  qx: rotationPart,
  qy: rotationPart,
  qz: rotationPart,
  qw: { ...rotationPart, initial: ONE } as Field<Fixed>,
} as const;

/** For a page in dev, where no type checker stands between a slip and the kit. */
export function checkFields(fields: object, owner: string, otherKinds: readonly string[] = []): void {
  for (const [name, field] of Object.entries(fields)) {
    if (![...FIELD_KINDS, ...otherKinds].includes(field?.kind)) {
      throw new TypeError(
        `${owner}.${name} is not a field. Declare it as int(), fixed, angle, flag, oneOf() or rowId. An array holds only those, and goes in the state or a row. A table goes at the top of the state.`,
      );
    }
    if (field.kind === 'array') checkFields({ item: field.item }, `${owner}.${name}`);
  }
}

export function isBoolean(field: Field): boolean {
  return field.kind === 'flag' || field.kind === 'pulse';
}

/** What a field holds before anything is written. */
export function initialWord(field: Field): number {
  return field.initial ?? clamp(0, field.min, field.max);
}

export function fromWord(field: Field, word: number): FieldValue {
  if (field.options) return field.options[word];
  return isBoolean(field) ? word !== 0 : word;
}

/** The word that stores a value, or undefined if the field cannot hold it. */
export function toWord(field: Field, value: unknown): number | undefined {
  if (isBoolean(field)) return typeof value === 'boolean' ? Number(value) : undefined;
  const word = field.options ? field.options.indexOf(value as FieldValue) : value;
  if (typeof word !== 'number' || !Number.isInteger(word)) return undefined;
  if (field.kind === 'angle') return word & field.max;
  return word >= field.min && word <= field.max ? word | 0 : undefined;
}

/** The value of the field that is nearest to one that it cannot hold. */
export function nearestValue(field: Field, value: unknown): FieldValue {
  const near = typeof value === 'number' ? clamp(Math.round(value), field.min, field.max) : Boolean(value);
  return fromWord(field, toWord(field, value) ?? toWord(field, near) ?? initialWord(field));
}

/** Like `toWord`, but throws an error that names the field and the cure. */
export function checkedWord(field: Field, value: unknown, path: string): number {
  const word = toWord(field, value);
  if (word === undefined) throw new RangeError(`${path}: ${whyNotHeld(field, value)}`);
  return word;
}

export function whyNotHeld(field: Field, value: unknown): string {
  if (typeof value === 'object' && value !== null)
    return "an object cannot be stored. Store a row's id, or give each part a field of its own.";
  const shown = typeof value === 'string' ? JSON.stringify(value) : String(value);
  if (field.options) return `${shown} is not one of ${field.options.join(', ')}.`;
  if (isBoolean(field)) return `${shown} is not true or false.`;
  if (typeof value !== 'number' || !Number.isFinite(value)) return `${shown} is not a number.`;
  if (!Number.isInteger(value)) {
    const cure =
      field.kind === 'fixed'
        ? `Write fx('${shown}'), and use mul() or div() on fixed values.`
        : 'Round it with Math.round().';
    return `${shown} is not an integer. ${cure}`;
  }
  const [size, min, max] = [value, field.min, field.max].map((word) => showValue(field, word));
  const cure =
    field.kind === 'fixed'
      ? 'Multiply two fixed values with mul(), not with *.'
      : 'Clamp it, or declare a wider range.';
  return `${size} is outside ${min} to ${max}. ${cure}`;
}

/** A value as its author thinks of it: 1.5 rather than 98304. Five decimals tell all fixed values apart. */
export function showValue(field: Field, value: FieldValue): string {
  const isFixed = field.kind === 'fixed' || field.kind === 'rotation';
  return String(isFixed ? Number(toFloat(value as Fixed).toFixed(5)) : value);
}
