// How a game brings its older saves up to date. shared/src/saves runs these.

type SavedRow = Readonly<Record<string, unknown>>;

/**
 * A save as earlier rules left it. A path is a field or table of the state, as `motto` or `units`, a row's field, as
 * `units.hp`, or a setting, as `settings.speed`. A save may be older than what a path names, and then nothing happens.
 */
export interface OldSave {
  /** The rate that it was played at. Set it to today's, once all that counts ticks is converted. */
  ticksPerSecond: number;
  /** A field's value, a setting's, or a table's rows. */
  get<Value = unknown>(path: string): Value | undefined;
  /** `name` is the last part alone: `rename('units.hp', 'health')`. */
  rename(path: string, name: string): void;
  drop(path: string): void;
  /** Gives each value a new one. An array is one value. */
  change<Value = unknown, Row = SavedRow>(path: string, convert: (value: Value, row: Row) => unknown): void;
  /** Like `change`, also for a field that the save lacks. */
  set<Row = SavedRow>(path: string, valueFor: (row: Row) => unknown): void;
  /** Removes the other rows. */
  keep<Row = SavedRow>(table: string, isKept: (row: Row) => boolean): void;
  /** Adds a row, also to a table that the save lacks, and returns its id. */
  add(table: string, values?: object): number;
}

/** By name, oldest first. A save lists those that its game had, and the rest run on it in order. */
export type Migrations = Readonly<Record<string, (save: OldSave) => void>>;
