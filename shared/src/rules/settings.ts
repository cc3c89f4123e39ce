// Tuning and maps are data. A match carries its settings, so changing a default breaks no replay.
import { type Fixed, fx, ONE } from '../math/fixed.ts';
import { quotient } from '../math/integer.ts';
import {
  checkedWord,
  type Field,
  type Fields,
  type FieldValue,
  fixed,
  flag,
  fromWord,
  int,
  oneOf,
  showValue,
  toWord,
  type ValuesOf,
} from '../state/fields.ts';

/** Settings as JSON: what a room tells its clients, and what a replay records. */
export type StoredSettings = Readonly<Record<string, unknown>>;

export interface Setting<Value = unknown> {
  /** The default, in stored form. */
  readonly initial: unknown;
  /** What a match recorded before this setting existed plays with, in stored form. */
  readonly whenMissing?: unknown;
  /** Whether a link may choose it for a new room. */
  readonly isChoosable?: boolean;
  /** What "Create a room" puts in the link for it. */
  readonly whenCreated?: string;
  /** The names of a `oneOf` setting. */
  readonly options?: readonly string[];
  /** For a `preset`: the other settings that each of its names chooses. */
  readonly presets?: Readonly<Record<string, Choices>>;
  /** Turns text into the stored form. Throws if it is not a value of this setting. */
  parse(text: string): unknown;
  /** Turns the stored form into what the rules read. Throws if it is not a value of this setting. */
  resolve(stored: unknown, ticksPerSecond: number): Value;
}

export type SettingsDeclaration = Readonly<Record<string, Setting>>;

export type Settings<D extends SettingsDeclaration> = {
  readonly [Name in keyof D]: D[Name] extends Setting<infer Value> ? Value : never;
};

export class SettingError extends Error {
  override readonly name = 'SettingError';
}

/** A setting's value in the units that it is declared in, as a link's text or as a list's records. */
export type Choice = FieldValue | readonly object[];

type Choices = Readonly<Record<string, Choice>>;

type Decimal = number | string;

function single<Value extends FieldValue>(
  field: Field<Value>,
  initial: Value,
  read: (text: string) => unknown,
): Setting<Value> {
  const expected =
    field.options?.join(' or ') ??
    (field.kind === 'flag'
      ? 'true or false'
      : `a ${field.kind === 'int' ? 'whole ' : ''}number from ${showValue(field, field.min)} to ${showValue(field, field.max)}`);
  const resolve = (stored: unknown): Value => {
    if (toWord(field, stored) === undefined) throw new RangeError(`it must be ${expected}.`);
    return stored as Value;
  };
  return { initial, resolve, parse: (text) => resolve(read(text.trim())) };
}

function fixedSetting(initial: Decimal, min: Decimal, max: Decimal): Setting<Fixed> {
  const read = (text: string): unknown => (/^-?\d{1,4}(\.\d{1,20})?$/.test(text) ? fx(text) : text);
  return single({ ...fixed, min: fx(min), max: fx(max) }, fx(initial), read);
}

function converted(
  base: Setting<Fixed>,
  convert: (value: Fixed, ticksPerSecond: number) => number,
): Setting<number> {
  return { ...base, resolve: (stored, rate) => convert(base.resolve(stored, rate), rate) };
}

/** Rounds to the nearest tick, but never turns a real duration into none. */
export function secondsToTicks(seconds: Fixed, ticksPerSecond: number): number {
  return Math.max(Math.sign(seconds), quotient(seconds * ticksPerSecond + (ONE >> 1), ONE));
}

/** The kinds of setting. The numeric ones take the default, then the least and the greatest value. */
export const setting = {
  int: (initial: number, min: number, max: number): Setting<number> =>
    single(int(min, max), initial, (text) => (/^-?\d+$/.test(text) ? Number(text) : text)),

  fixed: fixedSetting,

  /** Declared in seconds. The rules read a count of ticks. */
  seconds: (initial: Decimal, min: Decimal, max: Decimal): Setting<number> =>
    converted(fixedSetting(initial, min, max), secondsToTicks),

  /** Declared in units a second. The rules read units a tick. */
  speed: (initial: Decimal, min: Decimal, max: Decimal): Setting<Fixed> =>
    converted(fixedSetting(initial, min, max), quotient),

  /** Declared in units a second, each second. The rules read units a tick, each tick. */
  acceleration: (initial: Decimal, min: Decimal, max: Decimal): Setting<Fixed> =>
    converted(fixedSetting(initial, min, max), (value, rate) => quotient(value, rate * rate)),

  flag: (initial: boolean): Setting<boolean> =>
    single(flag, initial, (text) => (/^(true|false|1|0)$/i.test(text) ? /^[t1]/i.test(text) : text)),

  /** The first name is the default. */
  oneOf: <const Name extends string>(...options: [Name, ...Name[]]): Setting<Name> => ({
    ...single(oneOf(...options), options[0], (text) =>
      options.find((name) => name.toLowerCase() === text.toLowerCase()),
    ),
    options,
  }),

  /** From `min` to `max` records, such as the blocks of a map. A field left out of a record is zero. */
  list: <F extends Fields>(
    fields: F,
    initial: readonly Partial<ValuesOf<F>>[],
    min: number,
    max: number,
  ): Setting<readonly Readonly<ValuesOf<F>>[]> => ({
    initial,
    parse() {
      throw new RangeError('a list cannot be given as text.');
    },
    resolve(stored) {
      if (!Array.isArray(stored) || stored.length < min || stored.length > max) {
        throw new RangeError(`it must be a list of ${min} to ${max} records.`);
      }
      return Object.freeze(stored.map((record: unknown, index) => resolveRecord(fields, record, index)));
    },
  }),
};

function resolveRecord<F extends Fields>(fields: F, stored: unknown, index: number): Readonly<ValuesOf<F>> {
  if (typeof stored !== 'object' || stored === null) throw new RangeError(`[${index}] is not a record.`);
  const entries = Object.entries(fields).map(([name, field]) => {
    const value = (stored as Record<string, unknown>)[name] ?? fromWord(field, field.initial ?? 0);
    return [name, fromWord(field, checkedWord(field, value, `[${index}].${name}`))];
  });
  return Object.freeze(Object.fromEntries(entries)) as ValuesOf<F>;
}

/** Lets a link choose this setting for a new room, as `set.NAME=VALUE`. */
export function choosable<Value>(declared: Setting<Value>): Setting<Value> {
  return { ...declared, isChoosable: true };
}

/** As `choosable`, and the menu's "Create a room" chooses this value. */
export function forCreatedRooms<Value>(declared: Setting<Value>, value: FieldValue): Setting<Value> {
  declared.parse(String(value));
  return { ...choosable(declared), whenCreated: String(value) };
}

/** For a setting added to a released game: replays from before it play with `oldValue`. */
export function addedLater<Value>(declared: Setting<Value>, oldValue: Choice): Setting<Value> {
  return { ...declared, whenMissing: storedForm(declared, oldValue) };
}

/** A name that stands for the values of other settings, such as a map's lists. The first must match their defaults. */
export function preset<Name extends string>(presets: Readonly<Record<Name, Choices>>): Setting<Name> {
  return { ...setting.oneOf(...(Object.keys(presets) as [Name, ...Name[]])), presets };
}

/** Every default, with the chosen values in their place. */
export function chooseSettings(declared: SettingsDeclaration, choices: Choices): StoredSettings {
  const defaults = Object.entries(declared).map(([name, { initial }]) => [name, initial]);
  return { ...Object.fromEntries(defaults), ...storedChoices(declared, choices) };
}

/** The chosen values alone, over those that a chosen preset stands for. */
export function storedChoices(declared: SettingsDeclaration, choices: Choices): StoredSettings {
  const stored: Record<string, unknown> = {};
  const implied: Record<string, unknown> = {};
  for (const [name, choice] of Object.entries(choices)) {
    if (!Object.hasOwn(declared, name)) throw new SettingError(`This game has no setting '${name}'.`);
    stored[name] = naming(name, () => storedForm(declared[name], choice));
    const { presets } = declared[name];
    if (presets) Object.assign(implied, storedChoices(declared, presets[stored[name] as string]));
  }
  return { ...implied, ...stored };
}

function storedForm(declared: Setting, choice: Choice): unknown {
  if (typeof choice !== 'object') return declared.parse(String(choice));
  declared.resolve(choice, 1);
  return choice;
}

/** A game's modes are the options of its setting `mode`, if a link may choose it. */
export function modeNames({ mode }: SettingsDeclaration): readonly string[] {
  return (mode?.isChoosable && mode.options) || [];
}

/** Checks stored settings, wherever they come from, and converts them for the rules. */
export function resolveSettings(
  declared: SettingsDeclaration,
  stored: StoredSettings,
  ticksPerSecond: number,
): Settings<SettingsDeclaration> {
  const entries = Object.entries(declared).map(([name, { resolve, whenMissing, initial }]) => {
    if (!resolve)
      throw new SettingError(`'${name}' is not a setting. Declare it as setting.int(…) or the like.`);
    return [name, naming(name, () => resolve(stored[name] ?? whenMissing ?? initial, ticksPerSecond))];
  });
  return Object.freeze(Object.fromEntries(entries));
}

function naming<Result>(name: string, attempt: () => Result): Result {
  try {
    return attempt();
  } catch (error) {
    throw new SettingError(`The setting '${name}' is wrong: ${(error as Error).message}`);
  }
}
