// Opening a room that takes a while: one that goes on from a save, or one that is stored.
import type { Hello, Side } from '../protocol/messages.ts';
import { Refusal } from '../protocol/problems.ts';
import type { Game } from '../rules/game.ts';
import type { Start } from './start.ts';
import { heritageOfSave, inherit } from './inheritance.ts';
import { findGame } from './match-request.ts';
import { checkedNewHeader, checkRules, type Rooms } from './matchmaking.ts';
import { guestsOf, identityOf, type Peer } from './peer.ts';
import { isSameBrowser } from './people.ts';
import type { RoomPolicy } from './room-options.ts';
import type { RoomHeader, StoredRoom } from './saved-room.ts';

/** Where lasting rooms sleep. What these reject with is told to the client. */
export interface WorldKeeper {
  /** The room that is stored under the hello's code, if there is one. It is this relay's to open. */
  wake(peer: Peer, hello: Hello, code: string): Promise<StoredRoom | undefined>;
  /** Makes a place for a new one. */
  found(header: RoomHeader): Promise<void>;
}

export interface OpeningOptions {
  /** Rejects with the reason why the save cannot be played. Without it, none is taken. */
  loadStart?(game: Game, file: Uint8Array): Promise<Start>;
  /** Throws a Refusal past a limit. What it returns is called once the save is done with. */
  countUpload?(peer: Peer, byteCount: number): () => void;
  worlds?: WorldKeeper | undefined;
}

export interface Opener {
  readonly peer: Peer;
  readonly hello: Hello;
  readonly nowMs: number;
  /** Asks the client for the save that its hello announced. */
  receiveSave(byteCount: number): Promise<Uint8Array>;
}

export interface Opened {
  readonly header: RoomHeader;
  readonly stored?: StoredRoom | undefined;
  readonly isNewMatch: boolean;
}

export type OpeningRelay = Rooms & { readonly options: OpeningOptions & RoomPolicy };

/** For a code that no room has. Undefined if the hello is not one that makes a room. */
export async function prepareRoom(
  relay: OpeningRelay,
  opener: Opener,
  code: string,
): Promise<Opened | undefined> {
  const { peer, hello, nowMs } = opener;
  const { worlds, checkEntry } = relay.options;
  const woken = await worlds?.wake(peer, hello, code);
  if (woken) return { header: woken.header, stored: woken, isNewMatch: false };
  if (hello.resume || hello.mustExist) return undefined;
  checkRules(relay.options, hello, hello.gameId);
  checkEntry?.(peer, true, nowMs);
  const fresh = checkedNewHeader(relay, peer, hello);
  const lasts = worlds !== undefined && findGame(relay.options.games, fresh.gameId).rules.lasts === true;
  const header = { ...fresh, isLasting: lasts };
  const stored = hello.save && (await fromSave(relay, opener, header, hello.save));
  if (lasts) await worlds.found(stored?.header ?? header);
  return { header: stored?.header ?? header, stored, isNewMatch: true };
}

async function fromSave(
  { options }: OpeningRelay,
  opener: Opener,
  fresh: RoomHeader,
  { byteCount, sides }: { byteCount: number; sides: Side[] },
): Promise<StoredRoom> {
  const { peer, hello } = opener;
  const game = findGame(options.games, fresh.gameId);
  const start = await receiveStart(options, opener, game, byteCount);
  const isModerated = options.filterText !== undefined || (options.chatMode ?? 'open') !== 'open';
  const takesText = Object.values(game.commands).some((fields) =>
    Object.values(fields).some(({ kind }) => kind === 'text'),
  );
  if (isModerated && takesText && start.hasText)
    throw new Refusal('SAVE_REFUSED', 'It holds text that players wrote, which this relay has not checked.');
  const { settings, seed, company } = start;
  const header = { ...fresh, settings, seed, salt: company.salt ?? fresh.salt, isFromSave: true };
  const heritage = heritageOfSave(
    start,
    sides,
    identityOf(peer, hello, header),
    isModerated ? [] : company.names,
  );
  // Offline, no seat waits for a friend, but those of the page's own guests do.
  const guests = options.isOffline ? guestsOf(peer, hello, header) : [];
  const isGuest = (person: number): boolean =>
    heritage.known.some(
      (each) => each.person === person && guests.some((guest) => isSameBrowser(each, guest)),
    );
  const claims = start.seats.map(({ person }, seat) => (isGuest(person) ? 'yielding' : sides[seat]));
  return inherit(header, start, heritage, claims);
}

async function receiveStart(
  options: OpeningOptions,
  opener: Opener,
  game: Game,
  byteCount: number,
): Promise<Start> {
  const { loadStart, countUpload } = options;
  if (!loadStart) throw new Refusal('SAVE_REFUSED', 'This relay runs no rules, and so cannot check one.');
  const countOut = countUpload?.(opener.peer, byteCount);
  try {
    const file = await opener.receiveSave(byteCount);
    return await loadStart(game, file).catch((error: Error) => {
      throw new Refusal('SAVE_REFUSED', error.message);
    });
  } finally {
    countOut?.();
  }
}
