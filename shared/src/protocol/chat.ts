import { cleanText } from './names.ts';

/** In Unicode code points. */
export const MAX_CHAT_LENGTH = 200;
/** For each seat: this many at once, and then one a second. */
export const CHAT_BURST = 5;

export const MAX_PHRASES = 64;

/** With any but `open`, no text that a player wrote reaches another: in chat, in a name or in a command. */
export const CHAT_MODES = ['open', 'phrases', 'off'] as const;
export type ChatMode = (typeof CHAT_MODES)[number];

export interface ChatLine {
  readonly seat: number;
  readonly name: string;
  /** Mute by this. It stays the same over a new name, a new tab or another seat. */
  readonly speaker: number;
  /** Plain text. Never write it into the page as HTML. */
  readonly text: string;
  /** The place of a quick phrase in the page's list, which each reader has in their own language. */
  readonly phrase?: number | undefined;
  readonly isToTeam: boolean;
}

/** The text as it will be shown: empty if nothing would be, and undefined if it is too long. */
export function cleanChat(typed: string): string | undefined {
  const text = cleanText(typed);
  return Array.from(text).length > MAX_CHAT_LENGTH ? undefined : text;
}
