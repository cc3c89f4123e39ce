// Where each declared field lives in the state's array. Snapshots, checksums and diffs all follow it.
import type { Engine } from './engine.ts';
import { RANDOM_WORDS } from '../math/random.ts';
import { checkFields, type Field, type Fields, int, oneOf, rowId } from './fields.ts';
import type { ArrayDeclaration, RowField, RowFields } from './fields.ts';
import { type HandleClass, handleClassFor, REMOVED } from './record.ts';
import { isRun, wordCountOf, wordFieldsOf } from './row-fields.ts';

export const MAX_CAPACITY = 100_000;
export const MAX_ARRAY_LENGTH = 1024 * 1024;
/** The lengths of all texts, and of all arrays in rows, together. A table counts as one row. */
const MAX_RUN_WORDS = 32_768;
/** In the state, with its tables and arrays, and in each table. */
const MAX_FIELDS = 8192;

export interface TableDeclaration<F extends RowFields = RowFields> {
  readonly kind: 'table';
  readonly capacity: number;
  readonly fields: F;
}

/** State beside the array. It becomes bytes only on demand, so only what it writes to rows is checksummed. */
export interface Attachment {
  /** All that a later tick depends on. */
  save(): Uint8Array;
  /** Called just before the rows are loaded. Without bytes, start afresh from them. If it throws, nothing may change. */
  load(bytes: Uint8Array | undefined, loaded: () => LoadedState): void;
  /** Called once, when its simulation ends. */
  dispose(): void;
}

/** A read-only copy of the state that is about to be loaded, and the settings that go with it. */
export interface LoadedState {
  readonly state: object;
  readonly settings: object;
}

/** What an attachment is given of its simulation. */
export interface AttachmentHost {
  readonly declaration: StateDeclaration;
  readonly state: object;
  readonly ticksPerSecond: number;
  /** Ask in a tick, and keep only what you save: they can change between frames. */
  settings(): object;
  /** The state's array, for a loop that must be quick. Nothing checks what is written to it. */
  readonly words: Int32Array;
  /** Where a row's id is in `words`, with its fields after it, until the tick ends. -1 once it is removed. */
  startOf(row: object): number;
}

export interface AttachmentDeclaration<A extends Attachment = Attachment> {
  readonly kind: 'attachment';
  /** Names what computes it, such as an engine and its version. Another version's bytes are never loaded. */
  readonly version: string;
  /** A declaration that was read from a file has none. */
  readonly open?: (host: AttachmentHost) => A;
  /** What must have loaded before `open` is called. */
  readonly engine?: Engine | undefined;
}

export type StateDeclaration = Readonly<Record<string, RowField | TableDeclaration | AttachmentDeclaration>>;

/** Up to `capacity` rows with these fields, and an `id` each. */
export function table<F extends RowFields>(capacity: number, fields: F): TableDeclaration<F> {
  if (!Number.isInteger(capacity) || capacity < 1 || capacity > MAX_CAPACITY) {
    throw new RangeError(`table(${capacity}, …): the capacity must be from 1 to ${MAX_CAPACITY}.`);
  }
  return { kind: 'table', capacity, fields };
}

/** Exactly `length` values of one field, such as the tiles of a map, or in a row the slots of a bag. */
export function array<F extends Field>(length: number, item: F): ArrayDeclaration<F> {
  if (!Number.isInteger(length) || length < 1 || length > MAX_ARRAY_LENGTH) {
    throw new RangeError(`array(${length}, …): the length must be from 1 to ${MAX_ARRAY_LENGTH}.`);
  }
  return { kind: 'array', length, item };
}

/** State that `open` makes for each simulation, and that the rules reach by its name. Views do not see it. */
export function attachment<A extends Attachment>(
  version: string,
  open: (host: AttachmentHost) => A,
  engine?: Engine,
): AttachmentDeclaration<A> {
  return { kind: 'attachment', version, open, engine };
}

/** All that decides a state's layout. It is plain JSON, so a stored state can carry its own. */
export interface Shape {
  readonly seats: number;
  readonly input: Fields;
  readonly state: StateDeclaration;
  /** False for a state from before 0.3.0, which does not say who is in each seat. */
  readonly hasPeople?: boolean;
}

/** A run of records of one kind. A table's is preceded by one word, its number of rows. */
export interface Section {
  readonly role: 'kit' | 'presence' | 'inputs' | 'globals' | 'array' | 'table';
  /** What errors and diffs call it. */
  readonly name: string;
  readonly declared: RowFields;
  /** One for each word of a record. */
  readonly fields: Fields;
  readonly stride: number;
  /** The number of records; for a table, the most that it holds. */
  readonly capacity: number;
  /** The index of the first record's first word. */
  readonly start: number;
  /** For a table: the index of the word that holds its next id. */
  readonly idWord: number;
  readonly Handle: HandleClass;
}

export const PRESENCES = ['empty', 'present', 'away'] as const;
/** A seat is `away` while it is held for a player who has gone silent. */
export type Presence = (typeof PRESENCES)[number];

export const FRAME_WORD = 0;
const NEXT_ID_WORD = 1;
export const RANDOM_START = 2;
const NEXT_LATE_ID_WORD = RANDOM_START + RANDOM_WORDS;
const FIRST_LATE_ID = 1 << 30;

const KIT_FIELDS: Fields = {
  frame: int(0),
  nextId: int(1),
  ...Object.fromEntries(Array.from({ length: RANDOM_WORDS }, (_, index) => [`random${index}`, int()])),
};

export class Layout {
  readonly shape: Shape;
  readonly sections: Section[] = [];
  readonly presence: Section;
  readonly people: Section;
  readonly inputs: Section;
  readonly globals: Section;
  readonly arrays: Section[] = [];
  readonly tables: Section[] = [];
  readonly attachments: Record<string, AttachmentDeclaration> = {};
  /** The words before the first table. They are always in use. */
  readonly headWords: number;
  /** Holds the highest person so far, so that a match which goes on from any state gives no number twice. */
  readonly lastPersonWord: number;
  totalWords = 0;
  private runWords = 0;

  /** `lateTables` count their ids apart, so that in an older replay the other rows keep the ids that they had. */
  constructor(shape: Shape, lateTables: readonly string[] = []) {
    this.shape = shape;
    const entries = Object.entries(shape.state);
    const globals = Object.fromEntries(
      entries.filter(([, declared]) => !['table', 'array', 'attachment'].includes(declared?.kind)),
    ) as RowFields;
    checkNames(shape.input, 'input');
    checkNames(shape.state, 'state');

    const hasPeople = shape.hasPeople !== false;
    const kitFields = {
      ...KIT_FIELDS,
      ...(lateTables.length > 0 && { nextLateId: int(FIRST_LATE_ID) }),
      ...(hasPeople && { lastPerson: int(0) }),
    };
    this.lastPersonWord = this.append('kit', 'kit', kitFields, 1).stride - 1;
    this.presence = this.append('presence', 'seats', { presence: oneOf(...PRESENCES) }, shape.seats);
    this.people = this.append('presence', 'people', hasPeople ? { person: int(0) } : {}, shape.seats);
    this.inputs = this.append('inputs', 'inputs', shape.input, shape.seats);
    this.globals = this.append('globals', '', globals, 1);
    for (const [name, declared] of entries) {
      if (declared.kind === 'attachment') this.attachments[name] = declared;
      if (declared.kind === 'array')
        this.arrays.push(this.append('array', name, { item: declared.item }, declared.length));
    }
    this.headWords = this.totalWords;
    for (const [name, declared] of entries) {
      if (declared.kind !== 'table') continue;
      checkNames(declared.fields, name);
      const idWord = lateTables.includes(name) ? NEXT_LATE_ID_WORD : NEXT_ID_WORD;
      this.tables.push(
        this.append('table', name, { id: rowId, ...declared.fields }, declared.capacity, idWord),
      );
    }
  }

  get hasAttachments(): boolean {
    return Object.keys(this.attachments).length > 0;
  }

  private append(
    role: Section['role'],
    name: string,
    declared: RowFields,
    capacity: number,
    idWord = 0,
  ): Section {
    checkFields(declared, name || 'state', role === 'table' || role === 'globals' ? ['text', 'array'] : []);
    for (const field of Object.values(declared)) if (isRun(field)) this.runWords += wordCountOf(field);
    if (this.runWords > MAX_RUN_WORDS)
      throw new RangeError(`The lengths of texts, and of arrays in rows, add up to over ${MAX_RUN_WORDS}.`);
    const fields = wordFieldsOf(declared);
    const stride = Object.keys(fields).length;
    const start = this.totalWords + (role === 'table' ? 1 : 0);
    const RecordHandle = handleClassFor(declared, (words, at) => {
      if (role !== 'table') return name && `${name}.`;
      return at === REMOVED ? `${name}[removed].` : `${name}[id=${words[at]}].`;
    });
    const section = { role, name, declared, fields, stride, capacity, start, idWord, Handle: RecordHandle };
    // A removed row keeps its place until the tick ends, so a table has room for as many again.
    this.totalWords = start + stride * capacity * (role === 'table' ? 2 : 1);
    this.sections.push(section);
    return section;
  }
}

function checkNames(declared: object, owner: string): void {
  const names = Object.keys(declared);
  if (names.length > MAX_FIELDS)
    throw new RangeError(`${owner} has over ${MAX_FIELDS} fields. Use an array.`);
  for (const name of names) {
    if (name === 'id' || !/^[a-z]\w*$/i.test(name) || name in Object.prototype) {
      throw new Error(
        `${owner}: '${name}' cannot name a field. Start with a letter, and leave 'id' to the kit.`,
      );
    }
  }
}
