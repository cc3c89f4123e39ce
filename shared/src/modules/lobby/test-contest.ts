import type { Game } from '@lockstep-arena/shared';
import type { Contest } from '@lockstep-arena/shared/testing';
import { NOBODY } from './declaration.ts';
import type { PlayerRow, RoundState } from './rounds/declaration.ts';

const sideOf = ({ seat, team }: PlayerRow): number => (team === NOBODY ? seat : team);

/** For the balance benchmark: a round of a game that `lobby.game` has made. A side is a team, or else a seat. */
export function roundContest<G extends Game>(
  options: Pick<Contest<G>, 'name' | 'settings' | 'duelSettings'> = {},
): Contest<G> {
  const rowsOf = (state: object): PlayerRow[] => [...(state as RoundState).lobbyPlayers];
  return {
    ...options,
    sidesOf: (state) => [...new Set(rowsOf(state).map(sideOf))],
    setLevel(state, side, level) {
      for (const row of rowsOf(state)) if (sideOf(row) === side) row.level = level;
    },
    endOf(state) {
      const [{ isOver, reason }] = (state as object as RoundState).lobbyRounds;
      const winner = isOver ? rowsOf(state).find(({ outcome }) => outcome === 'won') : undefined;
      return isOver ? { winner: winner && sideOf(winner), reason } : undefined;
    },
  };
}
