// Where each declared field lives in the state's array. Snapshots, checksums and diffs all follow it.
import { RANDOM_WORDS } from '../math/random.ts';
import { type Field, type Fields, int, oneOf, rowId } from './fields.ts';
import { type Handle, type HandleClass, handleClassFor, REMOVED } from './record.ts';

const MAX_CAPACITY = 100_000;

export interface TableDeclaration<F extends Fields = Fields> {
  readonly kind: 'table';
  readonly capacity: number;
  readonly fields: F;
}

export type StateDeclaration = Readonly<Record<string, Field | TableDeclaration>>;

/** Up to `capacity` rows with these fields, and an `id` each. */
export function table<F extends Fields>(capacity: number, fields: F): TableDeclaration<F> {
  if (!Number.isInteger(capacity) || capacity < 1 || capacity > MAX_CAPACITY) {
    throw new RangeError(`table(${capacity}, …): the capacity must be from 1 to ${MAX_CAPACITY}.`);
  }
  return { kind: 'table', capacity, fields };
}

/** All that decides a state's layout. It is plain JSON, so a stored state can carry its own. */
export interface Shape {
  readonly seats: number;
  readonly input: Fields;
  readonly state: StateDeclaration;
}

/** A run of records of one kind. A table's is preceded by one word, its number of rows. */
export interface Section {
  readonly role: 'kit' | 'presence' | 'inputs' | 'globals' | 'table';
  /** What errors and diffs call it. */
  readonly name: string;
  readonly fields: Fields;
  readonly stride: number;
  /** The number of records; for a table, the most that it holds. */
  readonly capacity: number;
  /** The index of the first record's first word. */
  readonly start: number;
  readonly Handle: HandleClass;
}

export const PRESENCES = ['empty', 'present', 'away'] as const;
/** A seat is `away` while it is held for a player who has gone silent. */
export type Presence = (typeof PRESENCES)[number];

export const FRAME_WORD = 0;
export const NEXT_ID_WORD = 1;
export const RANDOM_START = 2;

const KIT_FIELDS: Fields = {
  frame: int(0),
  nextId: int(1),
  ...Object.fromEntries(Array.from({ length: RANDOM_WORDS }, (_, index) => [`random${index}`, int()])),
};

export class Layout {
  readonly shape: Shape;
  readonly sections: Section[] = [];
  readonly presence: Section;
  readonly inputs: Section;
  readonly globals: Section;
  readonly tables: Section[] = [];
  /** The words before the first table. They are always in use. */
  readonly headWords: number;
  totalWords = 0;

  constructor(shape: Shape) {
    this.shape = shape;
    const entries = Object.entries(shape.state);
    const globals = entries.filter((entry): entry is [string, Field] => entry[1].kind !== 'table');
    checkNames(shape.input, 'input');
    checkNames(shape.state, 'state');

    this.append('kit', 'kit', KIT_FIELDS, 1);
    this.presence = this.append('presence', 'seats', { presence: oneOf(...PRESENCES) }, shape.seats);
    this.inputs = this.append('inputs', 'inputs', shape.input, shape.seats);
    this.globals = this.append('globals', '', Object.fromEntries(globals), 1);
    this.headWords = this.totalWords;
    for (const [name, declared] of entries) {
      if (declared.kind !== 'table') continue;
      checkNames(declared.fields, name);
      this.tables.push(this.append('table', name, { id: rowId, ...declared.fields }, declared.capacity));
    }
  }

  private append(role: Section['role'], name: string, fields: Fields, capacity: number): Section {
    const stride = Object.keys(fields).length;
    const start = this.totalWords + (role === 'table' ? 1 : 0);
    const prefix = ({ $words, $at }: Handle): string => {
      if (role !== 'table') return name && `${name}.`;
      return $at === REMOVED ? `${name}[removed].` : `${name}[id=${$words[$at]}].`;
    };
    const section = { role, name, fields, stride, capacity, start, Handle: handleClassFor(fields, prefix) };
    // A removed row keeps its place until the tick ends, so a table has room for as many again.
    this.totalWords = start + stride * capacity * (role === 'table' ? 2 : 1);
    this.sections.push(section);
    return section;
  }
}

function checkNames(declared: object, owner: string): void {
  for (const name of Object.keys(declared)) {
    if (name === 'id' || !/^[a-z]\w*$/i.test(name) || name in Object.prototype) {
      throw new Error(
        `${owner}: '${name}' cannot name a field. Start with a letter, and leave 'id' to the kit.`,
      );
    }
  }
}
