import type { Game } from '@lockstep-arena/shared';

/**
 * The table that is likeliest to hold the players' own rows, for a game that does not say. Shots have a
 * `seat` and a place too, but there is room for many more of them than there are seats.
 */
export function guessPlayers({ layout, seats }: Game): string | undefined {
  const tables = layout.tables.filter(({ fields }) => 'seat' in fields && ('x' in fields || 'z' in fields));
  const likeliest =
    tables.find(({ name }) => name === 'players') ??
    tables.find(({ capacity }) => capacity === seats) ??
    tables.filter(({ capacity }) => capacity > seats).sort((a, b) => a.capacity - b.capacity)[0];
  return (likeliest ?? tables.at(0))?.name;
}
