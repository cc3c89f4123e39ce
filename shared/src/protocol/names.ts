import type { Random } from '../math/random.ts';

/** In Unicode code points. */
export const MAX_NAME_LENGTH = 20;

/** Control characters, and the marks that would reverse the text around a name. */
const UNSHOWABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;

export function cleanName(typed: string): string {
  const shown = typed.replace(/\s+/g, ' ').replace(UNSHOWABLE, '').trim();
  return Array.from(shown).slice(0, MAX_NAME_LENGTH).join('').trim() || 'Player';
}

export const ROOM_CODE = /^[A-Z0-9]{4,12}$/;

/** The room that a typed code or a pasted invite link means, or undefined if it is neither. */
export function parseRoomCode(typed: string): string | undefined {
  const inLink = /[?&]room=([^&#\s]*)/i.exec(typed)?.[1].replace(/%20|\+/g, '');
  const code = (inLink ?? typed)
    .normalize('NFKC')
    .replace(/[\s\p{Cf}]/gu, '')
    .toUpperCase();
  return ROOM_CODE.test(code) ? code : undefined;
}

/** No vowels, so that no code spells a word, and nothing that looks like something else. */
const CODE_SYMBOLS = 'BCDFGHJKMNPQRSTVWXZ23456789'.split('');

export function newRoomCode(random: Random): string {
  return Array.from({ length: 6 }, () => random.pick(CODE_SYMBOLS)).join('');
}
