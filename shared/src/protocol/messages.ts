// Every message is one packet of bytes. The first byte says how to read the rest: the few frequent
// messages are packed by hand, and all others are JSON, checked against a schema.
import * as v from 'valibot';
import { MAX_COMMAND_BYTES } from '../rules/commands.ts';
import type { PackedInput } from '../rules/input.ts';
import { ByteReader, ByteWriter, DecodeError } from './bytes.ts';
import { ROOM_CODE } from './names.ts';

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

const TAG = {
  json: 0,
  input: 1,
  checksums: 2,
  frames: 3,
  status: 4,
  piece: 5,
  command: 6,
  tally: 7,
} as const;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const shortText = v.pipe(v.string(), v.maxLength(100));

/** How many lines a room has passed on. A relay that takes the room over begins a new series. */
const chatPlaceSchema = v.object({ series: count, count });

// Fields that it does not know are ignored, so that a page of another version is told to reload.
const helloSchema = v.object({
  type: v.literal('hello'),
  fingerprint: shortText,
  /** A secret that the client made up. Whoever shows it again gets the same seat. */
  token: v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/)),
  /** The same on each of one page's connections, and new after a reload. */
  pageId: v.optional(shortText),
  name: shortText,
  /** Says who the player is, to a relay with sign-in. */
  ticket: v.optional(v.string()),
  spectate: v.boolean(),
  /** Left out for quick play. */
  roomCode: v.optional(v.pipe(v.string(), v.regex(ROOM_CODE))),
  /** Refuse, rather than make the room, if it does not exist. */
  mustExist: v.optional(v.boolean()),
  /** These two describe the room to make or, in quick play, to look for. */
  gameId: shortText,
  choices: v.record(shortText, shortText),
  /** From the last welcome that this tab had, before a reload too, unless the player has left since. */
  stayId: v.optional(shortText),
  /** After a lost connection: the match, the last frame in hand, and how far it had heard the chat. */
  resume: v.optional(v.object({ matchId: shortText, frame: count, chat: v.optional(chatPlaceSchema) })),
});

/** How much of a state has arrived. */
const receiptSchema = v.strictObject({ type: v.literal('receipt'), byteCount: count });

// A page numbers its lines and renames, and the answer to each has that number.
const saySchema = v.strictObject({
  type: v.literal('say'),
  number: count,
  text: v.string(),
  /** The seats in the sender's team after that frame. Left out for everyone. */
  team: v.optional(v.strictObject({ seats: v.array(count), frame: count })),
});
const renameSchema = v.strictObject({ type: v.literal('rename'), number: count, name: shortText });

const clientSchema = v.variant('type', [
  helloSchema,
  receiptSchema,
  saySchema,
  renameSchema,
  v.strictObject({ type: v.literal('resend'), afterFrame: count }),
  v.strictObject({ type: v.literal('repair'), atLeastFrame: count }),
  v.strictObject({ type: v.literal('leave') }),
]);

const chatSchema = v.object({
  type: v.literal('chat'),
  /** The room's count of lines, with this one. */
  count,
  /** Only for the page that said it. */
  number: v.optional(count),
  seat: count,
  name: v.string(),
  speaker: count,
  text: v.string(),
  isToTeam: v.boolean(),
});

const chatSummarySchema = v.object({
  place: chatPlaceSchema,
  /** The lines for this client since the place in its hello. */
  missed: v.array(chatSchema),
  /** The numbers of this page's lines that the filter has yet to answer. */
  underWay: v.array(count),
  /** Whether a line of this page's that is in neither list is known not to have been passed on. */
  isWhole: v.boolean(),
});

const welcomeSchema = v.object({
  type: v.literal('welcome'),
  matchId: v.string(),
  roomCode: v.string(),
  gameId: v.string(),
  settings: v.record(v.string(), v.unknown()),
  seed: count,
  /** Left out for a spectator. */
  seat: v.optional(count),
  /** Names this player's time in this seat, from taking it until it is given up. */
  stayId: v.optional(v.string()),
  /** Whether the hello named an earlier stay in this match, so that the player is back as a new one. */
  hasLostSeat: v.boolean(),
  newestFrame: count,
  /** Whether quick play made the room. */
  isPublic: v.boolean(),
  /** As in the hello that made the room. */
  choices: v.record(v.string(), v.string()),
  /** Whether this hello made the room. */
  isNewMatch: v.boolean(),
  /** Whether the name comes from an account. */
  isNameFixed: v.boolean(),
  chat: chatSummarySchema,
});

const desyncSchema = v.object({
  type: v.literal('desync'),
  frame: count,
  expectedChecksum: count,
  /** The bytes of that frame as the relay sent them. */
  frameBytes: v.array(count),
  canRepair: v.boolean(),
});

/** Announces a state. Its pieces follow, among the frames that come after it. */
const stateSchema = v.object({
  type: v.literal('state'),
  frame: count,
  byteCount: count,
  /** By seat. */
  names: v.array(v.string()),
});

const serverSchema = v.variant('type', [
  welcomeSchema,
  stateSchema,
  desyncSchema,
  v.object({ type: v.literal('problem'), code: v.string(), message: v.string() }),
  chatSchema,
  v.object({ type: v.literal('renamed'), number: count, name: v.string() }),
  v.object({
    type: v.literal('declined'),
    number: v.optional(count),
    code: v.string(),
    message: v.string(),
    text: v.string(),
  }),
  // A sign of life during sign-in, when no frames come.
  v.object({ type: v.literal('wait') }),
]);

export type Hello = v.InferOutput<typeof helloSchema>;
export type Welcome = v.InferOutput<typeof welcomeSchema>;
export type Say = v.InferOutput<typeof saySchema>;
export type Rename = v.InferOutput<typeof renameSchema>;
export type ChatPlace = v.InferOutput<typeof chatPlaceSchema>;
export type ChatMessage = v.InferOutput<typeof chatSchema>;
export type ChatSummary = v.InferOutput<typeof chatSummarySchema>;
export type Receipt = v.InferOutput<typeof receiptSchema>;
export type StateNotice = v.InferOutput<typeof stateSchema>;
export type DesyncNotice = v.InferOutput<typeof desyncSchema>;

export interface InputMessage {
  readonly type: 'input';
  /** Counts inputs, modulo 256. */
  readonly sequence: number;
  /** The newest frame that the sender had received, which tells the input's age. */
  readonly newestFrame: number;
  readonly packed: PackedInput;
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

/** The answer to a report. */
export interface StatusMessage {
  readonly type: 'status';
  /** The newest frame on which the receiver's checksum was found to agree. */
  readonly verifiedFrame: number;
  /** By seat. */
  readonly roundTripsMs: readonly number[];
}

export type ClientMessage =
  v.InferOutput<typeof clientSchema> | InputMessage | CommandMessage | ChecksumsMessage;
export type ServerMessage =
  | v.InferOutput<typeof serverSchema>
  | { readonly type: 'frames'; readonly bytes: Uint8Array }
  | { readonly type: 'piece'; readonly bytes: Uint8Array }
  | StatusMessage
  | Tally;

export function encodeMessage(message: ClientMessage | ServerMessage): Uint8Array {
  const writer = new ByteWriter();
  switch (message.type) {
    case 'input':
      writer.byte(TAG.input).byte(message.sequence).varint(message.newestFrame);
      for (let rest = message.packed; rest > 0; rest = Math.floor(rest / 256)) writer.byte(rest % 256);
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
    case 'frames':
    case 'piece':
      writer.byte(TAG[message.type]).bytes(message.bytes);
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

/** A command has a limit of its own, so that no setting of a relay can break a game. */
export function isTooBig(packet: Uint8Array, maxBytes: number): boolean {
  const longestHeaderBytes = 8;
  return packet.length > (packet[0] === TAG.command ? MAX_COMMAND_BYTES + longestHeaderBytes : maxBytes);
}

/** Throws a DecodeError for anything but a whole, well-formed message. */
export function decodeClientMessage(packet: Uint8Array): ClientMessage {
  const reader = new ByteReader(packet);
  const message = readClientMessage(reader);
  if (reader.remaining > 0) throw new DecodeError('it is too long');
  return message;
}

/** Undefined for any other message, and cheap for the frequent ones. It may throw a DecodeError. */
export function renameIn(packet: Uint8Array): Rename | undefined {
  if (packet[0] !== TAG.json) return undefined;
  const message = decodeClientMessage(packet);
  return message.type === 'rename' ? message : undefined;
}

function readClientMessage(reader: ByteReader): ClientMessage {
  switch (reader.byte()) {
    case TAG.input: {
      const [sequence, newestFrame] = [reader.byte(), reader.varint()];
      return { type: 'input', sequence, newestFrame, packed: reader.uint(Math.min(reader.remaining, 6)) };
    }
    case TAG.command:
      return { type: 'command', number: reader.varint(), packed: reader.bytes(reader.remaining) };
    case TAG.checksums: {
      const [roundTripMs, firstFrame, words] = [reader.varint(), reader.varint(), reader.words()];
      if (words.length > MAX_CHECKSUMS_PER_MESSAGE) throw new DecodeError('it has too many checksums');
      return {
        type: 'checksums',
        roundTripMs,
        firstFrame,
        checksums: Array.from(words, (word) => word >>> 0),
      };
    }
    case TAG.json:
      return checked(clientSchema, reader.json());
    default:
      throw new DecodeError('its type is unknown');
  }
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
      return checked(serverSchema, reader.json());
    default:
      throw new DecodeError('its type is unknown');
  }
}

function checked<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown): Output {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  // The message names the field but never its value, which might be a seat token.
  throw new DecodeError(
    `its '${(v.getDotPath(result.issues[0]) ?? 'body').slice(0, 40)}' is missing or wrong`,
  );
}
