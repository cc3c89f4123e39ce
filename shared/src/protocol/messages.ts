// Every message is one packet of bytes, whose first says how to read the rest. The frequent ones are packed here,
// by hand: a key press goes up as an `input`, and comes down to everyone in `frames`. All others are JSON.
import { MAX_COMMAND_BYTES } from '../rules/commands.ts';
import type { PackedInput } from '../rules/input.ts';
import { ByteReader, ByteWriter, DecodeError } from './bytes.ts';
import type { ClientJson } from './client-json.ts';
import { readServerJson, type ServerJson } from './json-messages.ts';

export type * from './client-json.ts';
export type * from './json-messages.ts';

export const MAX_CHECKSUMS_PER_MESSAGE = 128;
/** An input whose round trip takes longer than this is no longer what its player wants. */
export const STALE_INPUT_SECONDS = 1;
/** A joiner takes a state this old, and otherwise waits this long at most for a newer one. */
export const RECENT_STATE_SECONDS = 1;
/** States and old frames go in pieces of this size, so that the slowest network is never silent for long. */
export const PIECE_BYTES = 2048;
/** The most of a client's commands that may be sent and not yet tallied. */
export const COMMAND_WINDOW = { count: 40, bytes: 2 * MAX_COMMAND_BYTES } as const;

/** A relay that reads tickets takes a hello that is this much larger than other messages. */
export const MAX_TICKET_BYTES = 8192;

export const TAG = {
  json: 0,
  input: 1,
  checksums: 2,
  frames: 3,
  status: 4,
  piece: 5,
  command: 6,
  tally: 7,
} as const;

/** All that a player holds, sent when that changes. */
export interface InputMessage {
  readonly type: 'input';
  /** Counts inputs, modulo 256. */
  readonly sequence: number;
  /** The newest frame that the sender had received, which tells the input's age. */
  readonly newestFrame: number;
  readonly packed: PackedInput;
}

/** A run of frames as `encodeFrame` writes them, which is usually one. */
interface FramesMessage {
  readonly type: 'frames';
  readonly bytes: Uint8Array;
}

export interface CommandMessage {
  readonly type: 'command';
  /** Counts from 1 in each series. */
  readonly number: number;
  readonly packed: Uint8Array;
}

/** Says that the receiver's first `count` commands are in frames up to `frame`. */
export interface Tally {
  readonly type: 'tally';
  /** Changes when the count starts again: for another page, or once the seat has been given up. */
  readonly series: number;
  readonly count: number;
  readonly frame: number;
}

/** Sent once a second, when a frame arrives. It also proves that the sender is alive. */
export interface ChecksumsMessage {
  readonly type: 'checksums';
  readonly roundTripMs: number;
  readonly firstFrame: number;
  readonly checksums: readonly number[];
}

/** The answer to checksums. */
export interface StatusMessage {
  readonly type: 'status';
  /** The newest frame on which the receiver's checksum was found to agree. */
  readonly verifiedFrame: number;
  /** By seat. */
  readonly roundTripsMs: readonly number[];
}

/** The next part of a state that is being sent down, or of a save that is being sent up. */
interface PieceMessage {
  readonly type: 'piece';
  readonly bytes: Uint8Array;
}

export type ClientMessage = InputMessage | CommandMessage | ChecksumsMessage | PieceMessage | ClientJson;
export type ServerMessage = FramesMessage | Tally | StatusMessage | PieceMessage | ServerJson;

export function encodeMessage(message: ClientMessage | ServerMessage): Uint8Array {
  const writer = new ByteWriter();
  switch (message.type) {
    case 'input':
      writer.byte(TAG.input).byte(message.sequence).varint(message.newestFrame);
      // Without its leading zeros, so that holding nothing takes no byte at all.
      for (let rest = message.packed; rest > 0; rest = Math.floor(rest / 256)) writer.byte(rest % 256);
      break;
    case 'frames':
    case 'piece':
      writer.byte(TAG[message.type]).bytes(message.bytes);
      break;
    case 'command':
      writer.byte(TAG.command).varint(message.number).bytes(message.packed);
      break;
    case 'tally':
      writer.byte(TAG.tally).varint(message.series).varint(message.count).varint(message.frame);
      break;
    case 'checksums':
      writer
        .byte(TAG.checksums)
        .varint(message.roundTripMs)
        .varint(message.firstFrame)
        .words(message.checksums);
      break;
    case 'status':
      writer.byte(TAG.status).varint(message.verifiedFrame);
      for (const roundTripMs of message.roundTripsMs) writer.varint(roundTripMs);
      break;
    default:
      writer.byte(TAG.json).json(message);
  }
  return writer.finish();
}

export function decodeServerMessage(packet: Uint8Array): ServerMessage {
  const reader = new ByteReader(packet);
  switch (reader.byte()) {
    case TAG.frames:
      return { type: 'frames', bytes: reader.bytes(reader.remaining) };
    case TAG.status: {
      const verifiedFrame = reader.varint();
      const roundTripsMs: number[] = [];
      while (reader.remaining > 0) roundTripsMs.push(reader.varint());
      return { type: 'status', verifiedFrame, roundTripsMs };
    }
    case TAG.tally:
      return { type: 'tally', series: reader.varint(), count: reader.varint(), frame: reader.varint() };
    case TAG.piece:
      return { type: 'piece', bytes: reader.bytes(reader.remaining) };
    case TAG.json:
      return readServerJson(reader.json());
    default:
      throw new DecodeError('its type is unknown');
  }
}

/** A command and a piece have a limit of their own, so that no setting of a relay can break a game. */
export function isTooBig(packet: Uint8Array, maxBytes: number): boolean {
  const longestHeaderBytes = 8;
  const isExempt = packet[0] === TAG.command || packet[0] === TAG.piece;
  return packet.length > (isExempt ? MAX_COMMAND_BYTES + longestHeaderBytes : maxBytes);
}
