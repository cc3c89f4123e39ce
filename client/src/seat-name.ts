import type { Playback } from '../../shared/src/lockstep/playback.ts';

/** What to call a seat on screen. Whatever acts for someone who is away must not pass for them. */
export function seatName(playback: Playback, seat: number): string {
  const presence = playback.presenceOf(seat);
  if (presence === 'empty') return `Bot ${seat + 1}`;
  const name = playback.names[seat] || `Player ${seat + 1}`;
  return presence === 'away' ? `${name} (away)` : name;
}
