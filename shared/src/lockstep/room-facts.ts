// What the rules say of a client's room.
import type { RoomRules } from '../rules/game.ts';
import type { Playback } from './playback.ts';

export function teammatesOf(playback: Playback, seat: number): number[] | undefined {
  const { teams } = roomRulesOf(playback);
  if (teams?.[seat] === undefined) return undefined;
  return takenSeats(playback).filter((other) => teams[other] === teams[seat]);
}

export function hasFreeSeat(playback: Playback): boolean {
  return takenSeats(playback).length < playback.match.game.seats && !roomRulesOf(playback).isLocked;
}

function roomRulesOf({ match, current, simulation }: Playback): RoomRules {
  return match.game.rules.room?.(current, simulation.settings) ?? {};
}

function takenSeats(playback: Playback): number[] {
  return [...playback.names.keys()].filter((seat) => playback.presenceOf(seat) !== 'empty');
}
