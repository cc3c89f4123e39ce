import type { ReadonlyStateOf } from '@lockstep-arena/shared';
import type { Arena } from '@lockstep-arena/shared/games/arena/index.ts';
import { NOBODY } from '@lockstep-arena/shared/lobby';

interface Watched {
  readonly state: ReadonlyStateOf<Arena>;
  nameOf(seat: number): string;
}

/**
 * Returns what names a deathmatch's winner, or gives undefined if there is none. Call that at each draw:
 * a name goes with its player, so it notes the winner's while they are here.
 */
export function winnerNames(view: Watched): () => string | undefined {
  let noted = { round: 0, name: '' };
  return () => {
    const { lobbyRound: round, lobbyWinningSeat: seat, lobbyHasWinnerLeft, isWinnerBot } = view.state;
    if (seat === NOBODY) return undefined;
    if (isWinnerBot) return `Bot ${seat + 1}`;
    if (!lobbyHasWinnerLeft) noted = { round, name: view.nameOf(seat) };
    return noted.round === round ? noted.name : 'A player who has left';
  };
}
