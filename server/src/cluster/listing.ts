import type { Hello } from '../../../shared/src/protocol/messages.ts';
import type { PublicRoom } from '../../../shared/src/protocol/public-rooms.ts';
import { kindOf, readMatchRequest, versionOf } from '../../../shared/src/relay/match-request.ts';
import type { Relay } from '../../../shared/src/relay/relay.ts';
import type { Fingerprints } from '../../../shared/src/rules/fingerprints.ts';
import type { Backend } from '../backend/backend.ts';
import { describeRooms, openRooms } from '../room-list.ts';

/** What a relay tells the others about itself. */
export interface Listing {
  readonly nodeId: string;
  readonly fingerprints: Fingerprints;
  readonly roomCount: number;
  /** It has no room, and no result to deliver. */
  readonly isIdle: boolean;
  /** Whether it would open another room. */
  readonly hasCapacity: boolean;
  /** By kind of public match: 0 if its rooms are all full, or else 1 + the players in the fullest that is not. */
  readonly openings: Readonly<Record<string, number>>;
  readonly publicRooms: readonly PublicRoom[];
}

/** A game in one version, which is what a room plays. */
export interface Rules {
  readonly gameId: string;
  readonly version: string;
}

type HasFingerprints = Pick<Listing, 'fingerprints'>;

/** Of a relay, or of a page's hello. */
export function rulesOf({ fingerprints }: HasFingerprints, gameId: string): Rules {
  return { gameId, version: versionOf(fingerprints, gameId) };
}

export function plays({ fingerprints }: HasFingerprints, { gameId, version }: Rules): boolean {
  return versionOf(fingerprints, gameId) === version;
}

export function listingOf(nodeId: string, relay: Relay, backend: Backend): Listing {
  const { rooms, options } = relay;
  const open = openRooms(relay);
  const openings: Record<string, number> = {};
  for (const room of open) {
    const { seats } = room;
    const { publicKind = '', match } = room.options;
    const opening = seats.occupiedCount < match.game.seats ? 1 + seats.occupiedCount : 0;
    openings[publicKind] = Math.max(openings[publicKind] ?? 0, opening);
  }
  const hasCapacity = options.hasCapacity?.() ?? true;
  return {
    nodeId,
    fingerprints: options.fingerprints,
    roomCount: rooms.size,
    isIdle: rooms.size === 0 && !backend.webhook?.waiting.size,
    hasCapacity,
    openings,
    publicRooms: describeRooms(open),
  };
}

/**
 * Of the relays with capacity, the one with the best room for quick play, or else with the fewest rooms.
 * Every relay makes the same choice, so two players who come at once through different relays still meet.
 */
export function chooseNode(listings: readonly Listing[], hello: Hello, relay: Relay): string | undefined {
  const rules = rulesOf(hello, hello.gameId);
  const kind = quickPlayKind(hello, relay);
  const score = ({ openings, publicRooms }: Listing): number => {
    if (kind !== undefined) return openings[kind] ?? (hello.spectate ? -1 : 0);
    return Number(
      publicRooms.some(({ gameId, players, seats }) => gameId === hello.gameId && players < seats),
    );
  };
  // A spectator adds no work for a referee, and would rather watch a match than open one.
  const isSpared = ({ hasCapacity }: Listing): number => Number(!hasCapacity && !hello.spectate);
  return listings
    .filter((listing) => plays(listing, rules))
    .sort(
      (a, b) =>
        isSpared(a) - isSpared(b) ||
        score(b) - score(a) ||
        a.roomCount - b.roomCount ||
        (a.nodeId < b.nodeId ? -1 : 1),
    )
    .at(0)?.nodeId;
}

/** The relay that should open or take over a room that this one cannot: one with capacity, if there is any. */
export function chooseHeir(listings: readonly Listing[], rules: Rules): Listing | undefined {
  return listings
    .filter((listing) => plays(listing, rules))
    .sort((a, b) => Number(b.hasCapacity) - Number(a.hasCapacity) || a.roomCount - b.roomCount)
    .at(0);
}

/** Undefined if this relay cannot tell, as for a game that it lacks. Any room of that game is then the best guess. */
function quickPlayKind(hello: Hello, { options }: Relay): string | undefined {
  if (!plays(options, rulesOf(hello, hello.gameId))) return undefined;
  try {
    return kindOf(readMatchRequest(options.games, hello));
  } catch {
    // Whichever relay gets this hello will say what is wrong with it.
    return undefined;
  }
}
