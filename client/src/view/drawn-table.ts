// A table as one draw shows it. Which fields blend, and how, follows from the declaration.
import { ONE, shortestTurn } from '@lockstep-arena/shared';
import {
  type Field,
  type FieldValue,
  fromWord,
  type RowField,
  toWord,
} from '../../../shared/src/state/fields.ts';
import type { Section } from '../../../shared/src/state/layout.ts';
import { placesOf, type PlainValue } from '../../../shared/src/state/row-fields.ts';
import { lettersOf, nearestText, textAt } from '../../../shared/src/state/text.ts';
import { RADIANS_PER_ANGLE } from './in-world.ts';

/** Its fields are accessors onto one array, so a crowd costs no allocation. They are its own, so they spread. */
class Slot {
  declare readonly id: number;
  readonly #at: number;

  constructor(at: number, accessors: PropertyDescriptorMap) {
    this.#at = at;
    Object.defineProperties(this, accessors);
  }

  static getterFor(field: RowField, values: Float64Array, offset: number): (this: Slot) => PlainValue {
    if (field.kind === 'text') {
      return function () {
        return textAt(field, values, this.#at + offset);
      };
    }
    if (field.kind === 'array') {
      const items = Array.from({ length: field.length }, (_, index) =>
        Slot.getterFor(field.item, values, offset + index),
      );
      return function () {
        return items.map((get) => get.call(this) as FieldValue);
      };
    }
    if (field.kind === 'fixed' || field.kind === 'angle' || field.kind === 'rotation') {
      return function () {
        return values[this.#at + offset];
      };
    }
    return function () {
      return fromWord(field, values[this.#at + offset] | 0);
    };
  }
}

export class DrawnTable {
  /** In order of id. */
  readonly rows: Slot[] = [];
  readonly section: Section;
  private readonly values: Float64Array;
  private readonly slots: Slot[] = [];
  /** Engines slow down when objects of one class have different getters under one name. */
  private readonly Row = class extends Slot {};
  private readonly accessors: PropertyDescriptorMap = {};
  private readonly fixedOffsets: number[];
  private readonly angleOffsets: number[];
  private readonly teleportOffsets: number[];
  /** Of the first of each rotation's four fields. */
  private readonly rotationOffsets: number[];

  constructor(section: Section) {
    const fields = Object.values(section.fields);
    const offsetsOf = (wanted: Field['kind']): number[] =>
      fields.flatMap(({ kind }, offset) => (kind === wanted ? offset : []));
    this.section = section;
    this.values = new Float64Array(section.capacity * section.stride);
    this.fixedOffsets = offsetsOf('fixed');
    this.angleOffsets = offsetsOf('angle');
    this.teleportOffsets = offsetsOf('teleports');
    this.rotationOffsets = offsetsOf('rotation').filter((_, index) => index % 4 === 0);
    for (const [name, field, offset] of placesOf(section.declared))
      this.accessors[name] = { get: Slot.getterFor(field, this.values, offset), enumerable: true };
  }

  /** Takes the words of two states. Rows run in order of id, their first word, so one walk pairs them. */
  blend(previous: Int32Array, current: Int32Array, share: number): void {
    const { rows, slots } = this;
    const { start, stride } = this.section;
    const count = current[start - 1];
    const previousEnd = start + previous[start - 1] * stride;
    let from = start;
    for (let place = 0; place < count; place++) {
      const to = start + place * stride;
      while (from < previousEnd && previous[from] < current[to]) from += stride;
      if (from < previousEnd && this.continues(previous, from, current, to)) {
        this.write(previous, from, current, to, share);
      } else {
        this.write(current, to, current, to, share);
      }
      rows[place] = slots[place] ??= new this.Row(place * stride, this.accessors);
    }
    rows.length = count;
  }

  get(id: number): Slot | undefined {
    const place = this.placeOf(id);
    return place < 0 ? undefined : this.rows[place];
  }

  /** Shows other values, in the rules' units, for the row with their id. */
  replace(values: { readonly id: number }): void {
    const start = this.placeOf(values.id) * this.section.stride;
    if (start < 0) return;
    let at = start;
    for (const name in this.section.declared) {
      const field = this.section.declared[name];
      const value: unknown = values[name as 'id'];
      if (field.kind === 'text') {
        for (const letter of lettersOf(field, nearestText(field, value))) this.values[at++] = letter;
      } else if (field.kind === 'array') {
        for (let index = 0; index < field.length; index++)
          this.values[at++] = drawnValue(field.item, (value as unknown[] | undefined)?.[index]);
      } else {
        this.values[at++] = drawnValue(field, value);
      }
    }
    this.rotationOffsets.forEach((offset) => normalize(this.values, start + offset));
  }

  /** -1 if no row has this id. */
  private placeOf(id: number): number {
    let low = 0;
    let high = this.rows.length - 1;
    while (low <= high) {
      const middle = (low + high) >> 1;
      const found = this.values[middle * this.section.stride];
      if (found === id) return middle;
      if (found < id) low = middle + 1;
      else high = middle - 1;
    }
    return -1;
  }

  private continues(previous: Int32Array, from: number, current: Int32Array, to: number): boolean {
    for (let index = 0; index < this.teleportOffsets.length; index++) {
      const offset = this.teleportOffsets[index];
      if (previous[from + offset] !== current[to + offset]) return false;
    }
    return previous[from] === current[to];
  }

  private write(previous: Int32Array, from: number, current: Int32Array, to: number, share: number): void {
    const { values, fixedOffsets, angleOffsets, rotationOffsets, section } = this;
    const at = to - section.start;
    for (let offset = 0; offset < section.stride; offset++) values[at + offset] = current[to + offset];
    for (let index = 0; index < fixedOffsets.length; index++) {
      const offset = fixedOffsets[index];
      const start = previous[from + offset];
      values[at + offset] = (start + (current[to + offset] - start) * share) / ONE;
    }
    for (let index = 0; index < angleOffsets.length; index++) {
      const offset = angleOffsets[index];
      const start = previous[from + offset];
      values[at + offset] = (start + shortestTurn(start, current[to + offset]) * share) * RADIANS_PER_ANGLE;
    }
    for (let index = 0; index < rotationOffsets.length; index++) {
      const first = rotationOffsets[index];
      let dot = 0;
      for (let part = first; part < first + 4; part++) dot += previous[from + part] * values[at + part];
      // A quaternion and its negative are the same turn. The nearer of the two starts the short arc.
      const weight = dot < 0 ? share - 1 : 1 - share;
      for (let part = first; part < first + 4; part++)
        values[at + part] = previous[from + part] * weight + values[at + part] * share;
      normalize(values, at + first);
    }
  }
}

function drawnValue(field: Field, value: unknown): number {
  const word = toWord(field, value) ?? 0;
  return field.kind === 'fixed' ? word / ONE : field.kind === 'angle' ? word * RADIANS_PER_ANGLE : word;
}

/** Makes a unit quaternion of four values. Four zeros are no turn. */
function normalize(values: Float64Array, at: number): void {
  let squared = 0;
  for (let part = at; part < at + 4; part++) squared += values[part] * values[part];
  if (squared === 0) values[at + 3] = squared = 1;
  const size = Math.sqrt(squared);
  for (let part = at; part < at + 4; part++) values[part] /= size;
}
