// A client's side of chat, and what the rules say of its room.
import { cleanChat } from '../protocol/chat.ts';
import type { Say } from '../protocol/messages.ts';
import { type Problem, problemOf } from '../protocol/problems.ts';
import type { RoomRules } from '../rules/game.ts';
import type { Playback } from './playback.ts';

export type Audience = 'everyone' | 'team';

/** The message to send, or the reason why there is none. Blank text gives neither. */
export function prepareChat(
  typed: string,
  audience: Audience,
  teammates: number[] | undefined,
): Say | Problem | undefined {
  const text = cleanChat(typed);
  if (text === undefined) return problemOf('CHAT_TOO_LONG');
  if (text === '') return undefined;
  if (audience === 'everyone') return { type: 'say', text };
  return teammates ? { type: 'say', text, toSeats: teammates } : problemOf('CHAT_NO_TEAM');
}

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
