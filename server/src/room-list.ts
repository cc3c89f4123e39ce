import type { PublicRoom } from '../../shared/src/protocol/public-rooms.ts';
import type { Relay } from '../../shared/src/relay/relay.ts';
import type { Room } from '../../shared/src/relay/room.ts';

const MAX_LISTED_ROOMS = 50;

/** This relay's rooms that quick play may send a stranger to. */
export function openRooms({ rooms }: Relay): Room[] {
  return [...rooms.values()].filter(
    (room) => room.options.header.isPublic && room.isJoinable && !room.door.isLocked,
  );
}

export function describeRooms(rooms: readonly Room[]): PublicRoom[] {
  return shortlist(
    rooms.map((room) => ({
      code: room.options.header.code,
      gameId: room.options.header.gameId,
      mode: room.door.mode,
      players: room.seats.occupiedCount,
      seats: room.game.seats,
    })),
  );
}

/** Rooms with a free seat come first, and then the fullest. */
export function shortlist(rooms: readonly PublicRoom[]): PublicRoom[] {
  const isFull = ({ players, seats }: PublicRoom): number => Number(players === seats);
  return rooms
    .filter(({ players }) => players > 0)
    .sort((a, b) => isFull(a) - isFull(b) || b.players - a.players || (a.code < b.code ? -1 : 1))
    .slice(0, MAX_LISTED_ROOMS);
}
