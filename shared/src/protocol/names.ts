// Text that players write. It is an entry point, which docs/commands.md describes.

/** In Unicode code points. */
export const MAX_NAME_LENGTH = 20;

/** Control characters, and the marks that would reverse the text around a name. */
const UNSHOWABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;
/** These draw nothing by themselves. They stay in a text, since emoji and some scripts need them. */
const INVISIBLE = /[\s\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** How the page names a bot, and a player who is away. */
const RESERVED = /^bot\d+$|\(away\)$/;

/** One line, which is empty if nothing in it could be seen. */
export function cleanText(typed: string): string {
  const text = typed.replace(/\s+/g, ' ').replace(UNSHOWABLE, '').trim();
  return /\P{M}/u.test(text.replace(INVISIBLE, '')) ? text : '';
}

/** What someone is called who has chosen no name. A page shows it in its own language. */
export function madeUpName(number: number): string {
  return `Player ${number}`;
}

export function cleanName(typed: string, fallback = 'Player'): string {
  return cleanText(cutTo(MAX_NAME_LENGTH, cleanText(typed))) || fallback;
}

/** `Sam`, or else `Sam (2)` and so on: the first that looks like none of the others. */
export function uniqueName(name: string, others: readonly string[]): string {
  const lookOf = (text: string): string => text.normalize('NFKC').replace(INVISIBLE, '').toLowerCase();
  const looks = others.map(lookOf);
  let unique = name;
  for (let count = 2; looks.includes(lookOf(unique)) || RESERVED.test(lookOf(unique)); count++)
    unique = `${cleanName(cutTo(MAX_NAME_LENGTH - ` (${count})`.length, name))} (${count})`;
  return unique;
}

/**
 * As much as fits in `length` code points, without parting what is seen as one sign, such as a flag. Engines may differ
 * on where a sign ends, so no rule calls this. Text that fits is the same in all of them.
 */
export function cutTo(length: number, text: string): string {
  // Whether a sign ends is known from the code point after it.
  const start = Array.from(text.slice(0, 2 * (length + 1)));
  if (start.length <= length) return text;
  const signs = [...new Intl.Segmenter().segment(start.slice(0, length + 1).join(''))];
  return text.slice(0, signs[signs.length - 1].index);
}
