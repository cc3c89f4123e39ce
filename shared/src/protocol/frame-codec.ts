// A frame as bytes: its number, a mask that says what follows, then seat changes, inputs and commands.
// Bit 0 of the mask is for changes, bit 1 + n for an input from seat n, and the bit after those for commands.
// So a frame in which nothing happens is its number and one byte.
import { INT32_MAX } from '../math/integer.ts';
import type { CommandCodec } from '../rules/command-codec.ts';
import {
  type Frame,
  SEAT_CHANGES,
  type SeatChange,
  type SeatCommand,
  type SeatInput,
} from '../rules/frame.ts';
import type { InputCodec } from '../rules/input.ts';
import { ByteReader, ByteWriter, DecodeError } from './bytes.ts';
import { cleanName } from './names.ts';

const CHANGES_BIT = 1;
/** Above the code of any plain change. A rename is a `back` with a name, which the rules take as no change. */
const RENAME = 128;
/** Above the code of any rename. A join that says who it is has this, in place of the plain one. */
const PERSON_JOINS = 160;

/** What the codec must know of a game. */
export interface FrameFormat {
  readonly seats: number;
  readonly inputCodec: InputCodec;
  readonly commandCodec: CommandCodec;
}

/** A frame on the wire. Frames need no separator, so a run of them is their bytes joined. */
export function encodeFrame(format: FrameFormat, frame: Frame): Uint8Array {
  const writer = new ByteWriter().varint(frame.number);
  writeFrameBody(writer, format, frame);
  // These tell each sender which of its inputs the frame took.
  for (const { sequence = 0 } of frame.inputs) writer.byte(sequence);
  return writer.finish();
}

export function decodeFrames(format: FrameFormat, bytes: Uint8Array): Frame[] {
  const reader = new ByteReader(bytes);
  const frames: Frame[] = [];
  while (reader.remaining > 0) {
    const body = readFrameBody(reader, format, reader.varint());
    const inputs = body.inputs.map(({ seat, packed }) => ({ seat, packed, sequence: reader.byte() }));
    frames.push({ ...body, inputs });
  }
  return frames;
}

/** The part of a frame that a replay keeps: no frame number, and no sequence numbers. */
export function writeFrameBody(writer: ByteWriter, format: FrameFormat, frame: Frame): void {
  const { changes, inputs, commands = [] } = frame;
  let mask = 0;
  if (changes.length > 0) mask += CHANGES_BIT;
  for (const { seat } of inputs) mask += inputBit(seat);
  if (commands.length > 0) mask += commandsBit(format);
  writer.varint(mask);
  if (changes.length > 0) writeChanges(writer, changes);
  for (const { packed } of inputs) writer.uint(packed, format.inputCodec.byteLength);
  if (commands.length > 0) writeCommands(writer, commands);
}

/** Throws a DecodeError for a frame that no room could have closed. */
export function readFrameBody(reader: ByteReader, format: FrameFormat, number: number): Frame {
  const mask = reader.varint();
  if (mask >= 2 * commandsBit(format)) throw new DecodeError(`frame ${number} has an input from no seat`);
  const changes = hasBit(mask, CHANGES_BIT) ? readChanges(reader, format, number) : [];
  const inputs: SeatInput[] = [];
  for (let seat = 0, bit = inputBit(0); seat < format.seats && bit <= mask; seat++, bit *= 2) {
    if (!hasBit(mask, bit)) continue;
    const packed = reader.uint(format.inputCodec.byteLength);
    if (packed >= format.inputCodec.valueCount)
      throw new DecodeError(`frame ${number} has an impossible input`);
    inputs.push({ seat, packed });
  }
  if (!hasBit(mask, commandsBit(format))) return { number, changes, inputs };
  return { number, changes, inputs, commands: readCommands(reader, format, number) };
}

// With 32 seats, a mask is too wide for the bitwise operators.
function hasBit(mask: number, bit: number): boolean {
  return Math.floor(mask / bit) % 2 === 1;
}

function inputBit(seat: number): number {
  return 2 ** (seat + 1);
}

function commandsBit({ seats }: FrameFormat): number {
  return inputBit(seats);
}

/** Each is one byte for its seat and its kind, and then the name and the person if it brings them. */
function writeChanges(writer: ByteWriter, changes: readonly SeatChange[]): void {
  writer.byte(changes.length);
  for (const { seat, kind, name, person } of changes) {
    if (kind === 'join' && person !== undefined) {
      writer
        .byte(PERSON_JOINS + seat)
        .text(name ?? '')
        .varint(person);
    } else if (kind === 'back' && name !== undefined) {
      writer.byte(RENAME + seat).text(name);
    } else {
      writer.byte(seat * SEAT_CHANGES.length + SEAT_CHANGES.indexOf(kind));
      if (kind === 'join') writer.text(name ?? '');
    }
  }
}

function readChanges(reader: ByteReader, format: FrameFormat, number: number): SeatChange[] {
  const changes: SeatChange[] = [];
  for (let left = reader.byte(); left > 0; left--) {
    const change = readChange(reader);
    const { seat, person = 1 } = change;
    if (
      seat >= format.seats ||
      person < 1 ||
      person > INT32_MAX ||
      changes.some((other) => other.seat === seat)
    )
      throw new DecodeError(`frame ${number} has an impossible seat change`);
    changes.push(change);
  }
  return changes;
}

function readChange(reader: ByteReader): SeatChange {
  const code = reader.byte();
  const readName = (): string => cleanName(reader.text());
  if (code >= PERSON_JOINS)
    return { seat: code - PERSON_JOINS, kind: 'join', name: readName(), person: reader.varint() };
  if (code >= RENAME) return { seat: code - RENAME, kind: 'back', name: readName() };
  const seat = Math.floor(code / SEAT_CHANGES.length);
  const kind = SEAT_CHANGES[code % SEAT_CHANGES.length];
  return kind === 'join' ? { seat, kind, name: readName() } : { seat, kind };
}

function writeCommands(writer: ByteWriter, commands: readonly SeatCommand[]): void {
  writer.varint(commands.length);
  for (const { seat, packed } of commands) writer.byte(seat).varint(packed.length).bytes(packed);
}

function readCommands(reader: ByteReader, format: FrameFormat, number: number): SeatCommand[] {
  const commands: SeatCommand[] = [];
  for (let left = reader.varint(); left > 0; left--) {
    const [seat, packed] = [reader.byte(), reader.bytes(reader.varint())];
    if (seat >= format.seats || !format.commandCodec.isValid(packed))
      throw new DecodeError(`frame ${number} has an impossible command`);
    // A copy, since a recording keeps it long after the packet.
    commands.push({ seat, packed: Uint8Array.from(packed) });
  }
  return commands;
}
