import type { Random } from '../math/random.ts';

export const ROOM_CODE = /^[A-Z0-9]{4,20}$/;
/** Some 76 bits, as whoever guesses a lasting room's code can wreck it. */
export const LASTING_CODE_LENGTH = 16;

/** The room that a typed code or a pasted invite link means, or undefined if it is neither. */
export function parseRoomCode(typed: string): string | undefined {
  const inLink = /[?&]room=([^&#\s]*)/i.exec(typed)?.[1].replace(/%20|\+/g, '');
  const code = (inLink ?? typed)
    .normalize('NFKC')
    .replace(/[\s\p{Cf}]/gu, '')
    // An invite is often pasted with the full stop or the brackets of its sentence.
    .replace(/^[\p{P}\p{S}]{1,9}|[\p{P}\p{S}\uFE0F]{1,9}$/gu, '')
    .toUpperCase();
  return ROOM_CODE.test(code) ? code : undefined;
}

/** No vowels, so that no code spells a word, and nothing that looks like something else. */
const CODE_SYMBOLS = 'BCDFGHJKMNPQRSTVWXZ23456789'.split('');

export function newRoomCode(random: Random, lasts = false): string {
  return Array.from({ length: lasts ? LASTING_CODE_LENGTH : 6 }, () => random.pick(CODE_SYMBOLS)).join('');
}
