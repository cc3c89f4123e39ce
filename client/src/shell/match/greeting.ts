import type { Welcome } from '../../../../shared/src/protocol/messages.ts';
import { words } from '../../words/index.ts';
import type { Visit } from '../link.ts';
import type { LastMatch } from '../storage.ts';

interface Arrival {
  /** The room that the page asked for; undefined for quick play. */
  readonly roomCode: string | undefined;
  readonly via: Visit['via'];
  readonly last: LastMatch | undefined;
}

/** What to say if the room will last, or if this is not the match that the player meant to enter. */
export function newMatchNote(
  { matchId, salt, isNewMatch, isLasting }: Pick<Welcome, 'matchId' | 'salt' | 'isNewMatch' | 'isLasting'>,
  { roomCode, via, last }: Arrival,
): string | undefined {
  // A world that has slept is the same world, though it wakes as a new match.
  if (isLasting) return last?.roomCode === roomCode ? undefined : words.linkLasts();
  if (!roomCode) return via === 'public' ? words.newAsClosed() : undefined;
  // One that goes on from an earlier match has the salt of its first.
  if (last?.roomCode === roomCode && last.matchId !== matchId && salt === matchId) return words.newAsEnded();
  return isNewMatch && via !== 'creating' && via !== 'save' ? words.newAsEmpty() : undefined;
}
