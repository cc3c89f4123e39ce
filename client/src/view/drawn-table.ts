// A table as one draw shows it. Which fields blend, and how, follows from the declaration.
import { FULL_TURN, ONE, type ReadonlyTable, shortestTurn } from '@lockstep-arena/shared';
import { type Field, type FieldValue, fromWord, toWord } from '@lockstep-arena/shared/state/fields.ts';
import type { Section } from '@lockstep-arena/shared/state/layout.ts';
import type { Handle } from '@lockstep-arena/shared/state/record.ts';

const RADIANS_PER_ANGLE = (2 * Math.PI) / FULL_TURN;

/** Like the state's own rows, a drawn row is accessors onto one array: a crowd costs no allocation. */
interface Slot {
  readonly $at: number;
  readonly id: number;
}

export class DrawnTable {
  /** In order of id. */
  readonly rows: Slot[] = [];
  private readonly section: Section;
  private readonly values: Float64Array;
  private readonly slots: Slot[] = [];
  private readonly slotPrototype = {};
  private readonly fixedOffsets: number[];
  private readonly angleOffsets: number[];
  private readonly teleportOffsets: number[];

  constructor(section: Section) {
    const fields = Object.values(section.fields);
    const offsetsOf = (wanted: Field['kind']): number[] =>
      fields.flatMap(({ kind }, offset) => (kind === wanted ? offset : []));
    this.section = section;
    this.values = new Float64Array(section.capacity * section.stride);
    this.fixedOffsets = offsetsOf('fixed');
    this.angleOffsets = offsetsOf('angle');
    this.teleportOffsets = offsetsOf('teleports');
    Object.keys(section.fields).forEach((name, offset) => {
      const get = getterFor(fields[offset], this.values, offset);
      Object.defineProperty(this.slotPrototype, name, { get, enumerable: true });
    });
  }

  /** Both tables run in order of id, so one walk along them pairs the rows. */
  blend(previous: ReadonlyTable<Handle>, current: ReadonlyTable<Handle>, share: number): void {
    const { rows, slots, section } = this;
    const earlierRows = previous[Symbol.iterator]();
    let earlier = earlierRows.next();
    let place = 0;
    for (const row of current) {
      while (!earlier.done && idOf(earlier.value) < idOf(row)) earlier = earlierRows.next();
      const partner = !earlier.done && this.continues(earlier.value, row) ? earlier.value : row;
      this.write(place * section.stride, partner, row, share);
      slots[place] ??= Object.create(this.slotPrototype, { $at: { value: place * section.stride } });
      rows[place] = slots[place++];
    }
    rows.length = place;
  }

  get(id: number): Slot | undefined {
    return this.rows.find((row) => row.id === id);
  }

  /** Shows other values, in the rules' units, for the row with their id. */
  replace(values: { readonly id: number }): void {
    let at = this.get(values.id)?.$at;
    if (at === undefined) return;
    for (const name in this.section.fields) {
      const field = this.section.fields[name];
      const word = toWord(field, values[name as 'id']) ?? 0;
      const unit = field.kind === 'angle' ? RADIANS_PER_ANGLE : 1;
      this.values[at++] = field.kind === 'fixed' ? word / ONE : word * unit;
    }
  }

  private continues(from: Handle, to: Handle): boolean {
    for (let index = 0; index < this.teleportOffsets.length; index++) {
      const offset = this.teleportOffsets[index];
      if (from.$words[from.$at + offset] !== to.$words[to.$at + offset]) return false;
    }
    return idOf(from) === idOf(to);
  }

  private write(at: number, from: Handle, to: Handle, share: number): void {
    const { values, fixedOffsets, angleOffsets } = this;
    for (let offset = 0; offset < this.section.stride; offset++) {
      values[at + offset] = to.$words[to.$at + offset];
    }
    for (let index = 0; index < fixedOffsets.length; index++) {
      const offset = fixedOffsets[index];
      const start = from.$words[from.$at + offset];
      values[at + offset] = (start + (values[at + offset] - start) * share) / ONE;
    }
    for (let index = 0; index < angleOffsets.length; index++) {
      const offset = angleOffsets[index];
      const start = from.$words[from.$at + offset];
      values[at + offset] = (start + shortestTurn(start, values[at + offset]) * share) * RADIANS_PER_ANGLE;
    }
  }
}

function idOf(row: Handle): number {
  return row.$words[row.$at];
}

function getterFor(field: Field, values: Float64Array, offset: number): (this: Slot) => FieldValue {
  if (field.kind === 'fixed' || field.kind === 'angle') {
    return function () {
      return values[this.$at + offset];
    };
  }
  return function () {
    return fromWord(field, values[this.$at + offset] | 0);
  };
}
