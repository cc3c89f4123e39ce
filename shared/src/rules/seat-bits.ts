import { MAX_SEATS } from './game.ts';

/** The rows' seats as one number, for an event, which holds no list. A seat is in it if `bits & (1 << seat)`. */
export function seatBits(rows: readonly { readonly seat: number }[]): number {
  // A shift wraps round, so a row in no seat, such as a monster at -1 or 40, would stand for a player.
  return rows.reduce((bits, { seat }) => (seat >= 0 && seat < MAX_SEATS ? bits | (1 << seat) : bits), 0);
}
