// The messages that are too rare to be worth packing. Each travels as JSON, and is checked against its schema.
// These come from the relay. Those that go to it are in client-json.ts.
import * as v from 'valibot';
import { DecodeError } from './bytes.ts';
import { CHAT_MODES, MAX_PHRASES } from './chat.ts';
import { cutTo } from './names.ts';

export const SPEEDS = [0.5, 1, 2] as const;
/** The players at one screen are numbered. The page's own is the first, and these are its guests. */
export const GUEST_NUMBERS = [2, 3, 4] as const;

export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const phrase = v.optional(v.pipe(count, v.maxValue(MAX_PHRASES - 1)));

/** How many lines a room has passed on. A relay that takes the room over begins a new series. */
export const chatPlaceSchema = v.object({ series: count, count });

export const speed = v.picklist(SPEEDS);
const paceSchema = v.object({
  speed,
  /** The name of whoever paused. Left out while the match runs. */
  pausedBy: v.optional(v.string()),
  /** Whether the receiver may change these. */
  maySet: v.boolean(),
});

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
  phrase,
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

/** A person, and the mark by which a room knows their browser. */
const markSchema = v.tuple([count, v.string()]);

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
  /** Whether the relay stores the room. */
  isLasting: v.boolean(),
  /** These two go into a save. */
  salt: v.string(),
  marks: v.array(markSchema),
  /** As in the hello that made the room. */
  choices: v.record(v.string(), v.string()),
  /** Whether this hello made the room. */
  isNewMatch: v.boolean(),
  /** Whether the name comes from an account, or from the relay. */
  isNameFixed: v.boolean(),
  chatMode: v.picklist(CHAT_MODES),
  chat: chatSummarySchema,
  pace: paceSchema,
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
  v.object({ type: v.literal('problem'), code: v.string(), detail: v.optional(v.string()) }),
  chatSchema,
  v.object({ type: v.literal('renamed'), number: count, name: v.string() }),
  v.object({ type: v.literal('declined'), number: v.optional(count), code: v.string(), text: v.string() }),
  // In a pause it comes in place of each frame. `frame` is the newest, or 0 for whoever waits for a state.
  v.object({ type: v.literal('paced'), pace: paceSchema, frame: count }),
  v.object({ type: v.literal('mark'), mark: markSchema }),
  // A sign of life before the welcome. It may ask for the hello's save, up to a count of bytes.
  v.object({ type: v.literal('wait'), wantedBytes: v.optional(count) }),
]);

export type Welcome = v.InferOutput<typeof welcomeSchema>;
export type Mark = v.InferOutput<typeof markSchema>;
export type ToldPace = v.InferOutput<typeof paceSchema>;
export type Pace = Omit<ToldPace, 'maySet'>;
export type ChatPlace = v.InferOutput<typeof chatPlaceSchema>;
export type ChatMessage = v.InferOutput<typeof chatSchema>;
export type ChatSummary = v.InferOutput<typeof chatSummarySchema>;
export type StateNotice = v.InferOutput<typeof stateSchema>;
export type DesyncNotice = v.InferOutput<typeof desyncSchema>;
export type ServerJson = v.InferOutput<typeof serverSchema>;

export function readServerJson(value: unknown): ServerJson {
  return checked(serverSchema, value);
}

export function checked<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown): Output {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  // The message names the field but never its value, which might be a seat token.
  throw new DecodeError(`its '${cutTo(40, v.getDotPath(result.issues[0]) ?? 'body')}' is missing or wrong`);
}
