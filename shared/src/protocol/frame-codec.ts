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

/** Above the code of any other change. A rename is a `back` with a name, which the rules take as no change. */
const RENAME = 128;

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
export function writeFrameBody(
  writer: ByteWriter,
  format: FrameFormat,
  { changes, inputs, commands = [] }: Frame,
): void {
  // Bit 0 says whether seat changes follow. Bit 1 + n says whether seat n has an input.
  // The bit after the last seat's says whether commands follow.
  const flags = (changes.length > 0 ? 1 : 0) + (commands.length > 0 ? 2 ** (format.seats + 1) : 0);
  writer.varint(inputs.reduce((mask, { seat }) => mask + 2 ** (seat + 1), flags));
  if (changes.length > 0) writer.byte(changes.length);
  for (const { seat, kind, name } of changes) {
    const isRename = kind === 'back' && name !== undefined;
    writer.byte(isRename ? RENAME + seat : seat * SEAT_CHANGES.length + SEAT_CHANGES.indexOf(kind));
    if (kind === 'join' || isRename) writer.text(name ?? '');
  }
  for (const { packed } of inputs) writer.uint(packed, format.inputCodec.byteLength);
  if (commands.length > 0) writer.varint(commands.length);
  for (const { seat, packed } of commands) writer.byte(seat).varint(packed.length).bytes(packed);
}

export function readFrameBody(reader: ByteReader, format: FrameFormat, number: number): Frame {
  const mask = reader.varint();
  const commandsBit = 2 ** (format.seats + 1);
  if (mask >= 2 * commandsBit) throw new DecodeError(`frame ${number} has an input from no seat`);
  const changes: SeatChange[] = [];
  for (let left = mask % 2 === 1 ? reader.byte() : 0; left > 0; left--) {
    const code = reader.byte();
    const isRename = code >= RENAME;
    const seat = isRename ? code - RENAME : Math.floor(code / SEAT_CHANGES.length);
    const kind = isRename ? 'back' : SEAT_CHANGES[code % SEAT_CHANGES.length];
    if (seat >= format.seats || changes.some((change) => change.seat === seat)) {
      throw new DecodeError(`frame ${number} has an impossible seat change`);
    }
    changes.push(
      kind === 'join' || isRename ? { seat, kind, name: cleanName(reader.text()) } : { seat, kind },
    );
  }
  const inputs: SeatInput[] = [];
  for (let seat = 0, bits = Math.floor((mask % commandsBit) / 2); bits > 0; seat++, bits >>>= 1) {
    if ((bits & 1) === 0) continue;
    const packed = reader.uint(format.inputCodec.byteLength);
    if (packed >= format.inputCodec.valueCount)
      throw new DecodeError(`frame ${number} has an impossible input`);
    inputs.push({ seat, packed });
  }
  if (mask < commandsBit) return { number, changes, inputs };
  return { number, changes, inputs, commands: readCommands(reader, format, number) };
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
