// The JSON messages that go to a relay. A page only writes them, so it downloads none of this.
import * as v from 'valibot';
import { chatPlaceSchema, checked, count, GUEST_NUMBERS, phrase, speed } from './json-messages.ts';
import { ROOM_CODE } from './room-code.ts';

/** Room for 100 code points. */
const shortText = v.pipe(v.string(), v.maxLength(200));
const secret = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/));

const fingerprintsSchema = v.object({
  protocol: shortText,
  games: v.record(shortText, shortText),
  registry: shortText,
});

/** Who gets a saved player's seat: whoever opens the save, that player, they or any newcomer, or nobody. */
const sideSchema = v.picklist(['mine', 'kept', 'open', 'free']);

// Fields that it does not know are ignored, so that a page of another version is told to reload.
const helloSchema = v.object({
  type: v.literal('hello'),
  /** Of every game, as the page cannot know which one the room of a code plays. */
  fingerprints: v.fallback(fingerprintsSchema, { protocol: 'unknown', games: {}, registry: 'unknown' }),
  /** A secret that the tab made up. Whoever shows it again gets the same seat. */
  token: secret,
  /** One that the browser keeps for this relay. Whoever shows it again is the same person. */
  secret: v.optional(secret),
  /** The same on each of one page's connections, and new after a reload. */
  pageId: v.optional(shortText),
  name: shortText,
  /** Says who the player is, to a relay with sign-in. */
  ticket: v.optional(v.string()),
  spectate: v.boolean(),
  /** For one more player at the screen of a page that has a seat. The token, secret and ticket are that page's. */
  guest: v.optional(v.picklist(GUEST_NUMBERS)),
  /** Left out for quick play. */
  roomCode: v.optional(v.pipe(v.string(), v.regex(ROOM_CODE))),
  /** Refuse, rather than make the room, if it does not exist. */
  mustExist: v.optional(v.boolean()),
  /** These two describe the room to make or, in quick play, to look for. */
  gameId: shortText,
  choices: v.record(shortText, shortText),
  /** The room to make goes on from a save, whose pieces follow when they are asked for. `sides` is by seat. */
  save: v.optional(v.object({ byteCount: count, sides: v.array(sideSchema) })),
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
  phrase,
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
  v.strictObject({ type: v.literal('pace'), speed, isPaused: v.boolean() }),
  v.strictObject({ type: v.literal('leave') }),
]);

export type Hello = v.InferOutput<typeof helloSchema>;
export type Side = v.InferOutput<typeof sideSchema>;
export type Say = v.InferOutput<typeof saySchema>;
export type Rename = v.InferOutput<typeof renameSchema>;
export type Receipt = v.InferOutput<typeof receiptSchema>;
export type ClientJson = v.InferOutput<typeof clientSchema>;

export function readClientJson(value: unknown): ClientJson {
  return checked(clientSchema, value);
}
