import type { Playback } from '../../shared/src/lockstep/playback.ts';
import { currentLanguage } from './words/catalogue.ts';
import { words } from './words/index.ts';

/** What to call a seat on screen. Whatever acts for someone who is away must not pass for them. */
export function seatName(playback: Playback, seat: number): string {
  const presence = playback.presenceOf(seat);
  if (presence === 'empty') return words.bot(seat + 1);
  const name = shownName(playback.names[seat]) || words.numberedPlayer(seat + 1);
  return presence === 'away' ? words.awayPlayer(name) : name;
}

/** The relay writes made-up names in English, and keeps players from passing for a bot in English alone. */
export function shownName(name: string): string {
  if (currentLanguage() === 'en') return name;
  const number = Number(/\d+/.exec(name));
  if (/^Player \d+( \(\d+\))?$/.test(name)) return name.replace(/^Player \d+/, words.numberedPlayer(number));
  const isTaken = name === words.bot(number) || name === words.numberedPlayer(number);
  return isTaken || name.endsWith(words.awayPlayer('')) ? `${name} (2)` : name;
}
