// A save as plain values, which migrations edit.
import { DecodeError } from '../protocol/bytes.ts';
import type { OldSave } from '../rules/migrations.ts';
import { fromWord, type RowField } from '../state/fields.ts';
import { plainRecords } from '../state/snapshot.ts';
import { strideOf } from './header.ts';
import type { SaveFile } from './save-file.ts';

type Values = Record<string, unknown>;

/** A table's rows, or the one record of the state's own fields or of the settings. */
export interface Group {
  /** Each field, with how it was declared, unless a migration has given its values. */
  readonly fields: Map<string, RowField | undefined>;
  rows: Values[];
}

export function emptyGroup(): Group {
  return { fields: new Map(), rows: [] };
}

export class PlainSave implements OldSave {
  ticksPerSecond: number;
  /** With the state's arrays. */
  readonly own: Group = { fields: new Map(), rows: [{}] };
  readonly settings: Group;
  readonly tables = new Map<string, Group>();
  /** The kit's sections, which no migration reaches. */
  readonly kit = new Map<string, Group>();
  /** The frame, the next id and the random generator. */
  readonly counters: Values;

  constructor({ header, records }: SaveFile) {
    const { sections, framesPerSecond, ticksPerFrame } = header.declaration;
    this.ticksPerSecond = framesPerSecond * ticksPerFrame;
    this.settings = {
      fields: new Map(Object.keys(header.settings).map((name) => [name, undefined])),
      rows: [{ ...header.settings }],
    };
    sections.forEach(({ role, name, declared }, index) => {
      const { count, words } = records[index];
      if (role === 'array') {
        const { item } = declared;
        if (!item || item.kind === 'text' || item.kind === 'array' || words.length !== count)
          throw new DecodeError(`${name} is not an array`);
        this.own.fields.set(name, { kind: 'array', length: count, item });
        this.own.rows[0][name] = Array.from(words, (word) => fromWord(item, word));
        return;
      }
      const rows = plainRecords({ declared, stride: strideOf(declared) }, records[index]);
      if (role === 'globals') {
        for (const [key, field] of Object.entries(declared)) this.own.fields.set(key, field);
        Object.assign(this.own.rows[0], rows[0]);
      } else {
        (role === 'table' ? this.tables : this.kit).set(name, {
          fields: new Map(Object.entries(declared)),
          rows,
        });
      }
    });
    this.counters = this.kit.get('kit')?.rows[0] ?? {};
    if (typeof this.counters.frame !== 'number' || typeof this.counters.nextId !== 'number')
      throw new DecodeError('it has no frame or no next id');
  }

  get<Value>(path: string): Value | undefined {
    const table = this.tables.get(path);
    const [group, name] = this.locate(path);
    if (group !== this.own && group !== this.settings && group.fields.has(name))
      throw new RangeError(`get('${path}') would be one value for each row. Get the table.`);
    return (table?.rows ?? (group.fields.has(name) ? group.rows[0][name] : undefined)) as Value | undefined;
  }

  rename(path: string, newName: string): void {
    const table = this.tables.get(path);
    const [{ fields, rows }, name] = this.locate(path);
    if (!table && !fields.has(name)) return;
    if (newName.includes('.') || (table ? this.tables : fields).has(newName))
      throw new RangeError(
        `${path} cannot be renamed '${newName}'. Give one name, which the save does not have.`,
      );
    if (table) {
      this.tables.set(newName, table);
    } else {
      fields.set(newName, fields.get(name));
      for (const row of rows) row[newName] = row[name];
    }
    this.drop(path);
  }

  drop(path: string): void {
    const [{ fields, rows }, name] = this.locate(path);
    this.tables.delete(path);
    if (fields.delete(name)) for (const row of rows) row[name] = undefined;
  }

  change<Value, Row>(path: string, convert: (value: Value, row: Row) => unknown): void {
    const [{ fields }, name] = this.locate(path);
    if (fields.has(name)) this.set(path, (row: Values) => convert(row[name] as Value, row as Row));
  }

  set<Row>(path: string, valueFor: (row: Row) => unknown): void {
    const [{ fields, rows }, name] = this.locate(path);
    fields.set(name, undefined);
    for (const row of rows) {
      row[name] = valueFor(row as Row);
      if (row[name] === undefined) throw new TypeError(`${path} was given no value. Return one.`);
    }
  }

  keep<Row>(table: string, isKept: (row: Row) => boolean): void {
    const group = this.tables.get(table);
    if (group) group.rows = group.rows.filter((row) => isKept(row as Row));
  }

  add(table: string, values: object = {}): number {
    const group = this.tables.get(table) ?? emptyGroup();
    const row = { ...values, id: (this.counters.nextId as number)++ };
    this.tables.set(table, group);
    for (const name of Object.keys(row)) if (!group.fields.has(name)) group.fields.set(name, undefined);
    group.rows.push(row);
    return row.id;
  }

  private locate(path: string): [group: Group, name: string] {
    const [owner, name] = path.split('.');
    if (name === undefined) return [this.own, owner];
    if (name === 'id') throw new RangeError(`${path} cannot change: the kit gives out ids.`);
    return [this.tables.get(owner) ?? (owner === 'settings' ? this.settings : emptyGroup()), name];
  }
}
