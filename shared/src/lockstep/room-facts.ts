// What the rules say of a client's room.
import type { RoomRules } from '../rules/game.ts';
import type { Playback } from './playback.ts';
import type { Session } from './session.ts';

/** The seats in this player's team, its own included. Undefined while it has no team. */
export function teammatesOf({ playback, seat }: Session): number[] | undefined {
  if (!playback || seat === undefined) return undefined;
  const { teams } = roomRulesOf(playback);
  if (teams?.[seat] === undefined) return undefined;
  return takenSeats(playback).filter((other) => teams[other] === teams[seat]);
}

export function hasFreeSeat({ playback, status }: Session): boolean {
  if (!playback || status !== 'playing') return false;
  return takenSeats(playback).length < playback.match.game.seats && !roomRulesOf(playback).isLocked;
}

function roomRulesOf({ match, current, simulation }: Playback): RoomRules {
  return match.game.rules.room?.(current, simulation.settings) ?? {};
}

function takenSeats(playback: Playback): number[] {
  return [...playback.names.keys()].filter((seat) => playback.presenceOf(seat) !== 'empty');
}
