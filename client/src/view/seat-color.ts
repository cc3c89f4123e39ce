const COLORS = ['#38c8ff', '#ffb02e', '#6fe26a', '#ff6fb5', '#b18cff', '#ff7347', '#3ff0d0', '#f4ef6a'];

/** A colour for CSS or Three.js. The first eight seats all differ. */
export function seatColor(seat: number): string {
  return COLORS[seat % COLORS.length];
}
