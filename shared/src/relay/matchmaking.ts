// Which room a hello leads to: the one that it names, the best for quick play, or a new one.
import type { Random } from '../math/random.ts';
import type { Hello } from '../protocol/messages.ts';
import { newRoomCode } from '../protocol/room-code.ts';
import { Refusal } from '../protocol/problems.ts';
import type { Fingerprints } from '../rules/fingerprints.ts';
import type { Game } from '../rules/game.ts';
import { admit } from './entry.ts';
import { kindOf, readMatchRequest, versionOf } from './match-request.ts';
import { identityOf, type Peer } from './peer.ts';
import type { Identity } from './people.ts';
import type { Room } from './room.ts';
import type { RoomHeader } from './saved-room.ts';

export interface MatchmakingOptions {
  readonly games: readonly Game[];
  /** A client must have the same for the protocol, and for its room's game. */
  readonly fingerprints: Fingerprints;
  /** For room codes, match ids and seeds. */
  readonly random: Random;
  /** Why this room may not open, if it may not. */
  findRoomRefusal?(header: RoomHeader): Refusal | undefined;
  /** Throws a Refusal to keep a client out. */
  checkEntry?(peer: Peer, opensRoom: boolean, nowMs: number): void;
}

export interface Rooms {
  /** By code. */
  readonly rooms: ReadonlyMap<string, Room>;
  readonly options: MatchmakingOptions;
  openRoom(header: RoomHeader, nowMs: number): Room;
}

/** Makes the client a member of a room, or throws the reason why not. */
export function enterRoom(relay: Rooms, peer: Peer, hello: Hello, nowMs: number): Room {
  const { roomCode, resume, mustExist } = hello;
  const { checkEntry } = relay.options;
  const named = roomCode === undefined ? undefined : relay.rooms.get(roomCode);
  // A room that exists plays its own game, whichever the page chose.
  checkRules(relay.options, hello, named?.game.id ?? hello.gameId);
  const found = roomCode === undefined ? findPublicRoom(relay, peer, hello) : named;
  checkEntry?.(peer, !found && !resume && !mustExist, nowMs);
  if (!found && resume) throw new Refusal('MATCH_GONE');
  if (!found && mustExist) throw new Refusal('NO_SUCH_ROOM');
  const room = found ?? relay.openRoom(checkedNewHeader(relay, peer, hello), nowMs);
  admit(room, peer, hello, !found);
  return room;
}

export function checkRules({ fingerprints }: MatchmakingOptions, hello: Hello, gameId: string): void {
  if (versionOf(hello.fingerprints, gameId) !== versionOf(fingerprints, gameId))
    throw new Refusal('RULES_CHANGED');
}

/** The room where this player already sits, or else the fullest that plays what they asked for. */
function findPublicRoom({ rooms, options }: Rooms, peer: Peer, hello: Hello): Room | undefined {
  const identityIn = (room: Room): Identity => identityOf(peer, hello, room.options.header);
  const kind = kindOf(readMatchRequest(options.games, hello));
  const fitting = [...rooms.values()].filter(
    (room) =>
      room.options.publicKind === kind &&
      room.isJoinable &&
      (hello.spectate || room.seats.seatFor(identityIn(room)) !== undefined) &&
      !room.door.findRefusal(peer, hello),
  );
  fitting.sort((a, b) => b.seats.occupiedCount - a.seats.occupiedCount);
  return fitting.find((room) => room.seats.heldFor(identityIn(room))) ?? fitting[0];
}

/** Throws the reason why this client may not open the room that it asks for. */
export function checkedNewHeader(relay: Rooms, peer: Peer, hello: Hello): RoomHeader {
  if (peer.hasExpiredTicket) throw new Refusal('TICKET_EXPIRED');
  const header = newHeader(relay, peer, hello);
  const refusal = relay.options.findRoomRefusal?.(header);
  if (refusal) throw refusal;
  return header;
}

function newHeader({ rooms, options }: Rooms, peer: Peer, hello: Hello): RoomHeader {
  const { games, random } = options;
  const { game, settings } = readMatchRequest(games, hello);
  const seed = random.bits();
  const matchId = newMatchId(random);
  let code = hello.roomCode;
  while (code === undefined || rooms.has(code)) code = newRoomCode(random);
  return {
    code,
    matchId,
    isPublic: hello.roomCode === undefined,
    isLasting: false,
    isFromSave: false,
    salt: matchId,
    gameId: game.id,
    choices: hello.choices,
    settings,
    seed,
    payers: payersOf(peer),
  };
}

export function newMatchId(random: Random): string {
  return [random.bits(), random.bits()].map((bits) => bits.toString(36)).join('-');
}

export function payersOf({ address = 'unknown', playerId }: Peer): string[] {
  return playerId === undefined ? [address] : [address, `account ${playerId}`];
}
