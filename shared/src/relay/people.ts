import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Mark } from '../protocol/messages.ts';

const MARK_BYTES = 12;
const GUEST_PREFIX = /^guest \d of /;
/** In place of the token of someone who is known only from a save. */
export const NO_TOKEN = '';
/** Past this many, whoever took a seat longest ago is forgotten, and would come back as someone new. */
export const MAX_PEOPLE = 256;
/** A room's first people are never forgotten, so that no stream of strangers can push them out. */
export const FOUNDERS = 128;

/** What a relay knows a client by. None of it may reach the rules or a replay, and only the mark another player. */
export interface Identity {
  /** The tab's, or one from `guestToken`. */
  readonly token: string;
  /** Made from the browser's secret, if it can keep one. */
  readonly mark?: string | undefined;
  /** From sign-in. It counts for more than the other two, and on any device. */
  readonly playerId?: string | undefined;
}

/** Someone who has had a seat, as they last came. */
export interface KnownPerson extends Identity {
  /** What `tick.personOf` gives. */
  readonly person: number;
}

/** Plain data, which holds secrets. It is replaced and never changed, so that it can be saved as it is. */
export interface People {
  /** The highest number so far. None is given twice. */
  readonly lastPerson: number;
  /** Whoever took a seat last comes last. A browser has one for each of its tabs that played at once. */
  readonly known: readonly KnownPerson[];
}

export const NO_PEOPLE: People = { lastPerson: 0, known: [] };

/** Whoever learns a mark gains nothing: a relay takes only the secret, and each world has its own salt. */
export function markOf(secret: string, salt: string): string {
  return bytesToHex(sha256(utf8ToBytes(`${secret}${salt}`)).subarray(0, MARK_BYTES));
}

export function marksOf(people: readonly KnownPerson[]): Mark[] {
  return people.flatMap(({ person, mark }) => (mark ? [[person, mark]] : []));
}

export function isSameTab(a: Identity, b: Identity): boolean {
  return a.playerId === b.playerId && (a.playerId !== undefined || a.token === b.token);
}

/** No hello can show such a token. A guest goes with the page's account, if it has one, but has no id. */
export function guestToken(page: Identity, guest: number): string {
  return `guest ${guest} of ${screenOf(page)}`;
}

/** Whether they are one page's player, or that page's guests. */
export function isSameScreen(a: Identity, b: Identity): boolean {
  return a.token !== NO_TOKEN && screenOf(a) === screenOf(b);
}

export function isGuestOf(page: Identity, other: Identity): boolean {
  return !GUEST_PREFIX.test(page.token) && GUEST_PREFIX.test(other.token) && isSameScreen(other, page);
}

function screenOf({ token, playerId }: Identity): string {
  return playerId === undefined ? token.replace(GUEST_PREFIX, '') : `account ${playerId}`;
}

/** A save holds no signed-in ids. */
export function isSameBrowser(known: Identity, comer: Identity): boolean {
  const isSameAccount = known.token === NO_TOKEN || known.playerId === comer.playerId;
  return isSameAccount && known.mark !== undefined && known.mark === comer.mark;
}

/** Who takes a free seat: whom this tab last played, or else its browser's first who has no seat, or someone new. */
export function personFor(people: People, identity: Identity, seated: readonly number[]): number {
  const absent = people.known.filter(({ person }) => !seated.includes(person));
  const ofBrowser = absent.filter((each) => isSameBrowser(each, identity)).map(({ person }) => person);
  const ofTab = absent.findLast((each) => isSameTab(each, identity));
  return ofTab?.person ?? Math.min(...ofBrowser, people.lastPerson + 1);
}

/** The people once this one has taken a seat. */
export function withArrival(people: People, arrival: KnownPerson, seated: readonly number[]): People {
  const others = people.known.filter(({ person }) => person !== arrival.person);
  const mayGo = ({ person }: KnownPerson): boolean => person > FOUNDERS && !seated.includes(person);
  const forgotten = others.length >= MAX_PEOPLE ? others.find(mayGo) : undefined;
  return {
    lastPerson: Math.max(people.lastPerson, arrival.person),
    known: [...others.filter((each) => each !== forgotten), arrival],
  };
}

/** Only these four, whatever else the object has. */
export function knownAs({ token, mark, playerId }: Identity, person: number): KnownPerson {
  return { token, mark, playerId, person };
}
