import type { Welcome } from '../../../shared/src/protocol/messages.ts';
import type { LastMatch } from './storage.ts';
import type { Visit } from './visit.ts';

interface Arrival {
  /** The room that the page asked for; undefined for quick play. */
  readonly roomCode: string | undefined;
  readonly via: Visit['via'];
  readonly last: LastMatch | undefined;
}

/** What to say if this is not the match that the player meant to enter. */
export function newMatchNote(
  { matchId, isNewMatch }: Pick<Welcome, 'matchId' | 'isNewMatch'>,
  { roomCode, via, last }: Arrival,
): string | undefined {
  if (!roomCode) return via === 'public' ? 'That room has closed, so this is a new match.' : undefined;
  if (last?.roomCode === roomCode && last.matchId !== matchId)
    return 'The match that you were in has ended, so this is a new match.';
  return isNewMatch && via !== 'creating' ? 'Nobody was in this room, so this is a new match.' : undefined;
}
