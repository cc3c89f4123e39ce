/** The rows' seats as one number, for an event, which holds no list. A seat is in it if `bits & (1 << seat)`. */
export function seatBits(rows: readonly { readonly seat: number }[]): number {
  return rows.reduce((bits, { seat }) => bits | (1 << seat), 0);
}
