import type { ReadonlyStateOf } from '@lockstep-arena/shared';
import type { Arena } from '@lockstep-arena/shared/games/arena/index.ts';

interface Watched {
  readonly state: ReadonlyStateOf<Arena>;
  nameOf(seat: number): string;
}

/**
 * Returns what names a deathmatch's winner, or gives undefined if there is none. Call that at each draw:
 * a name goes with its player, so it notes them while they are here.
 */
export function winnerNames(view: Watched): () => string | undefined {
  const names = new Map<number, string>();
  return () => {
    const { fighters, winner, winningBot } = view.state;
    if (winner === 0) names.clear();
    for (const { id, seat } of fighters) if (!names.has(id)) names.set(id, view.nameOf(seat));
    if (winner === 0) return undefined;
    return winningBot > 0 ? `Bot ${winningBot}` : (names.get(winner) ?? 'A player who has left');
  };
}
