import { checkedWord, checkFields, type Field, type FieldValue, fromWord } from '../state/fields.ts';
import { checkedText, listFor } from '../state/text.ts';
import { BitReader, BitWriter, smallWidth, widthOf } from './bits.ts';
import {
  type Command,
  type CommandFields,
  type CommandsDeclaration,
  type ListField,
  MAX_COMMAND_BYTES,
  MAX_COMMAND_FIELDS,
  MAX_COMMAND_TYPES,
} from './commands.ts';

const TYPE_BITS = 8;
const LOW_BITS_WIDTH = 5;

/** Packs a game's commands. Each field takes the bits that its range needs, counted from its least value. */
export class CommandCodec {
  private readonly declared: CommandsDeclaration;
  private readonly types: string[];

  constructor(declared: CommandsDeclaration) {
    this.declared = declared;
    this.types = Object.keys(declared);
    if (this.types.length > MAX_COMMAND_TYPES)
      throw new RangeError(`A game has at most ${MAX_COMMAND_TYPES} kinds of command.`);
    for (const [type, fields] of Object.entries(declared)) {
      checkFields(fields, type, ['list', 'text']);
      for (const [name, field] of Object.entries(fields))
        if (field.kind === 'list') checkFields({ [name]: field.item }, type);
      if (Object.keys(fields).length > MAX_COMMAND_FIELDS)
        throw new RangeError(`The command '${type}' has over ${MAX_COMMAND_FIELDS} fields. Use a list.`);
      if ('type' in fields || 'seat' in fields)
        throw new Error(
          `The command '${type}' declares 'type' or 'seat', which the kit fills in. Rename it.`,
        );
    }
  }

  /** Throws an error that names the field, for a value that the declaration does not allow. */
  pack(type: string, values: object = {}): Uint8Array {
    const index = this.types.indexOf(type);
    if (index < 0)
      throw new TypeError(
        `'${type}' is not a command. This game declares: ${this.types.join(', ') || 'none'}.`,
      );
    const writer = new BitWriter().bits(index, TYPE_BITS);
    for (const [name, field] of Object.entries(this.declared[type])) {
      const [value, path] = [values[name as keyof object] as unknown, `the command ${type}.${name}`];
      if (field.kind === 'text')
        writeList(
          writer,
          listFor(field),
          Array.isArray(value) ? value : codePointsOf(checkedText(field, value, path)),
          path,
        );
      else if (field.kind === 'list') writeList(writer, field, value, path);
      else writer.bits(checkedWord(field, value, path) - field.min, widthOf(field.max - field.min));
    }
    const packed = writer.finish();
    if (packed.length <= MAX_COMMAND_BYTES) return packed;
    throw new RangeError(
      `The command ${type} takes ${packed.length} bytes, and the limit is ${MAX_COMMAND_BYTES}. Sort its lists, or send it in parts.`,
    );
  }

  /** Throws a RangeError for bytes that `pack` cannot have made. */
  unpack(packed: Uint8Array): Command {
    if (packed.length > MAX_COMMAND_BYTES) throw new RangeError(`it is over ${MAX_COMMAND_BYTES} bytes`);
    const reader = new BitReader(packed);
    const type = this.types.at(reader.bits(TYPE_BITS));
    if (type === undefined) throw new RangeError('its type is unknown');
    const entries = Object.entries(this.declared[type]).map(([name, field]) => [
      name,
      readValue(reader, field),
    ]);
    if (!reader.isInLastByte) throw new RangeError('it is too long');
    return { type, ...Object.fromEntries(entries) };
  }

  /** Those of a valid command. */
  textFieldsOf(packed: Uint8Array): { name: string; maxLength: number }[] {
    const fields = this.declared[this.types[new BitReader(packed).bits(TYPE_BITS)]];
    return Object.entries(fields).flatMap(([name, field]) =>
      field.kind === 'text' ? { name, maxLength: field.maxLength } : [],
    );
  }

  isValid(packed: Uint8Array): boolean {
    try {
      this.unpack(packed);
      return true;
    } catch {
      return false;
    }
  }
}

function codePointsOf(text: string): unknown[] {
  return Array.from(text, (character) => character.codePointAt(0));
}

function readValue(reader: BitReader, field: CommandFields[string]): Command[string] {
  if (field.kind === 'text') return String.fromCodePoint(...readList(reader, listFor(field)).map(Number));
  if (field.kind === 'list') return readList(reader, field);
  return valueAt(field, reader.bits(widthOf(field.max - field.min)));
}

/**
 * A rising list, such as ids in table order, is sent as its gaps. Any other is sent as distances from its least.
 * Each is an exponential Golomb code, of the order that packs the list smallest.
 */
function writeList(writer: BitWriter, field: ListField, value: unknown, path: string): void {
  const { item, maxLength } = field;
  if (!Array.isArray(value))
    throw new TypeError(`${path} must be an array. Spread a Set or a table into one.`);
  if (value.length > maxLength)
    throw new RangeError(`${path} has ${value.length} items, and holds ${maxLength} at most.`);
  writer.bits(value.length, widthOf(maxLength));
  if (value.length === 0) return;
  const offsets = Array.from(value, (each, index) => checkedWord(item, each, `${path}[${index}]`) - item.min);
  const least = offsets.reduce((a, b) => Math.min(a, b));
  const gaps = offsets.map((offset, index) => offset - (offsets[index - 1] ?? least));
  const isRising = gaps.every((gap) => gap >= 0);
  const numbers = isRising ? gaps : offsets.map((offset) => offset - least);
  const costs = Array.from({ length: 31 }, (_, index) =>
    numbers.reduce((sum, number) => sum + smallWidth(number, index + 1), 0),
  );
  const lowBits = costs.indexOf(Math.min(...costs)) + 1;
  writer
    .bits(least, widthOf(item.max - item.min))
    .bits(Number(isRising), 1)
    .bits(lowBits, LOW_BITS_WIDTH);
  for (const number of numbers) writer.small(number, lowBits);
}

function readList(reader: BitReader, { item, maxLength }: ListField): FieldValue[] {
  const length = reader.bits(widthOf(maxLength));
  if (length > maxLength) throw new RangeError('a list is too long');
  if (length === 0) return [];
  let base = reader.bits(widthOf(item.max - item.min));
  const [isRising, lowBits] = [reader.bits(1) === 1, reader.bits(LOW_BITS_WIDTH)];
  const values: FieldValue[] = [];
  while (values.length < length) {
    const offset = base + reader.small(lowBits);
    if (isRising) base = offset;
    values.push(valueAt(item, offset));
  }
  return values;
}

function valueAt(field: Field, offset: number): FieldValue {
  if (offset > field.max - field.min) throw new RangeError('a value is out of range');
  return fromWord(field, (field.min + offset) | 0);
}
