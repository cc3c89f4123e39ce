// What the page remembers. Storage may be blocked or full, and then the game goes on without it.
import * as v from 'valibot';
import { madeUpName } from '../../../shared/src/protocol/names.ts';
import { unlessItFails } from '../files.ts';
import { browserRandom } from '../net/browser-random.ts';

const PREFERENCES_KEY = 'lockstep.preferences';
const KEYS_PREFIX = 'lockstep.keys.';
const PERSON_PREFIX = 'lockstep.person.';
/** Frames in one page share session storage, so each named frame has a key of its own. */
const SEAT_KEY = `lockstep.seat.${window.name}`;
const OTHER_SEAT_PREFIX = 'lockstep.seatAt.';
const TICKET_KEY = `lockstep.ticket.${window.name}`;
const MUTES_KEY = `lockstep.mutes.${window.name}`;
const MATCH_KEY = `lockstep.match.${window.name}`;
const GUESTS_KEY = `lockstep.guests.${window.name}`;
const DRAFTS_KEY = `lockstep.drafts.${window.name}`;

// Loose, so that what a later version has added survives a visit to this one.
const preferencesSchema = v.looseObject({
  version: v.fallback(v.number(), 1),
  name: v.fallback(v.string(), ''),
  isSoundOn: v.fallback(v.boolean(), true),
  volume: v.fallback(
    v.pipe(
      v.number(),
      v.check((volume) => volume >= 0 && volume <= 1),
    ),
    1,
  ),
  isPredictionOn: v.fallback(v.boolean(), true),
  language: v.fallback(v.string(), ''),
});

const secretSchema = v.object({
  version: v.literal(1),
  token: v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/)),
});
const ticketSchema = v.object({ version: v.literal(1), ticket: v.string(), relayUrl: v.string() });
const mutesSchema = v.object({ version: v.literal(1), muted: v.array(v.string()) });
const matchSchema = v.object({ roomCode: v.string(), matchId: v.string(), stayId: v.optional(v.string()) });
const keysSchema = v.object({ version: v.literal(1), keys: v.record(v.string(), v.string()) });
const draftsSchema = v.object({ version: v.literal(1), texts: v.record(v.string(), v.string()) });

export type LastMatch = v.InferOutput<typeof matchSchema>;
type Preferences = v.InferOutput<typeof preferencesSchema>;
type Area = 'localStorage' | 'sessionStorage';

function read(area: Area, key: string): object {
  return { ...unlessItFails(() => JSON.parse(window[area].getItem(key) ?? '{}')) };
}

function write(area: Area, key: string, value: object): void {
  unlessItFails(() => window[area].setItem(key, JSON.stringify(value)));
}

const current = v.parse(preferencesSchema, read('localStorage', PREFERENCES_KEY));

export const preferences: Readonly<Preferences> = current;

/** Other tabs may have saved since this one read, so nothing but `changes` is written over. */
export function savePreferences(changes: Partial<Preferences>): void {
  Object.assign(current, changes);
  write('localStorage', PREFERENCES_KEY, {
    ...current,
    ...read('localStorage', PREFERENCES_KEY),
    ...changes,
  });
}

/** The name that this browser last played under, or a new one. */
export function playerName(): string {
  current.name ||= v.parse(preferencesSchema, read('localStorage', PREFERENCES_KEY)).name;
  if (!preferences.name) savePreferences({ name: madeUpName(browserRandom().between(100, 999)) });
  return preferences.name;
}

export function isMadeUpName(name: string): boolean {
  return /^Player \d{3}$/.test(name);
}

/** By game, for when storage is blocked. */
const pageKeys = new Map<string, Readonly<Record<string, string>>>();

/** The keys that the player has chosen in a game, by what they do. */
export function savedKeys(gameId: string): Readonly<Record<string, string>> {
  const stored = read('localStorage', KEYS_PREFIX + gameId);
  return pageKeys.get(gameId) ?? (v.is(keysSchema, stored) ? stored.keys : {});
}

export function saveKeys(gameId: string, keys: Readonly<Record<string, string>>): void {
  pageKeys.set(gameId, keys);
  write('localStorage', KEYS_PREFIX + gameId, { version: 1, keys });
}

/** Kept here too for when storage is blocked, so that a page which joins twice holds one seat. */
const pageSecrets = new Map<string, string>();

function secretIn(area: Area, key: string): string {
  const stored = read(area, key);
  if (v.is(secretSchema, stored)) return stored.token;
  // Unlike randomUUID, getRandomValues also exists on plain HTTP.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const token =
    pageSecrets.get(key) ?? Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  pageSecrets.set(key, token);
  write(area, key, { version: 1, token });
  return token;
}

/**
 * This tab's secret. It outlives a reload, which is how a reload keeps its seat. Anyone can write a link with
 * another `relay`, so each relay but the page's own gets one that works nowhere else.
 */
export function seatToken(otherRelayUrl?: string): string {
  return secretIn(
    'sessionStorage',
    otherRelayUrl ? `${OTHER_SEAT_PREFIX}${otherRelayUrl} ${window.name}` : SEAT_KEY,
  );
}

/** What one relay knows this browser by, in any tab and on any day. */
export function browserSecret(relayUrl: string): string {
  return secretIn('localStorage', PERSON_PREFIX + relayUrl);
}

let pageTicket: unknown = read('sessionStorage', TICKET_KEY);

/** It lasts as long as the tab. An empty one signs out. */
export function saveTicket(ticket: string, relayUrl: string): void {
  write('sessionStorage', TICKET_KEY, (pageTicket = { version: 1, ticket, relayUrl }));
}

export function savedTicket(relayUrl: string): string | undefined {
  return (
    (v.is(ticketSchema, pageTicket) && pageTicket.relayUrl === relayUrl && pageTicket.ticket) || undefined
  );
}

/** The speakers whom this tab has muted. */
export function savedMutes(): Set<string> {
  const stored = read('sessionStorage', MUTES_KEY);
  return new Set(v.is(mutesSchema, stored) ? stored.muted : []);
}

export function saveMutes(muted: ReadonlySet<string>): void {
  write('sessionStorage', MUTES_KEY, { version: 1, muted: [...muted] });
}

/** The online match that this tab was last in. It has no `stayId` for a spectator, or once the player has left. */
export function lastMatch(): LastMatch | undefined {
  const stored = read('sessionStorage', MATCH_KEY);
  return v.is(matchSchema, stored) ? stored : undefined;
}

export function saveLastMatch({ roomCode, matchId }: LastMatch, stayId: string | undefined): void {
  write('sessionStorage', MATCH_KEY, { version: 1, roomCode, matchId, stayId });
}

/** Who else plays at this tab's screen, unchecked. Undefined if nobody does. */
export function savedGuests(): unknown {
  return (read('sessionStorage', GUESTS_KEY) as { guests?: unknown }).guests;
}

export function saveGuests(guests: readonly object[]): void {
  if (guests.length > 0) write('sessionStorage', GUESTS_KEY, { version: 1, guests });
  else unlessItFails(() => sessionStorage.removeItem(GUESTS_KEY));
}

const storedDrafts = read('sessionStorage', DRAFTS_KEY);
const drafts = v.is(draftsSchema, storedDrafts) ? storedDrafts.texts : {};

/** What was typed in a field of this tab, and not yet used. */
export function savedDraft(field: string): string {
  return drafts[field] ?? '';
}

export function saveDraft(field: string, text: string): void {
  drafts[field] = text;
  write('sessionStorage', DRAFTS_KEY, { version: 1, texts: drafts });
}
