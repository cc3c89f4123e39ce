import type { Controls } from '../input/controls.ts';
import { byId } from './controls.ts';

/** A key that the game binds is the game's, so the page no longer names it for anything else. */
export function showKeyHints(controls: Pick<Controls, 'buttons'> | undefined): void {
  const bound = Object.values(controls?.buttons ?? {}).flatMap(({ keys = [] }) => keys);
  const isFree = (key: string): boolean => !bound.includes(key) && !bound.includes(`Key${key}`);
  for (const hint of byId('options').querySelectorAll<HTMLElement>('label > kbd'))
    hint.hidden = !isFree(hint.textContent);
  byId('options-toggle').title = isFree('Escape') ? 'Menu (Esc)' : 'Menu';
  const chatKeys = ['T', 'Enter'].filter(isFree).join(' or ');
  byId('chat-toggle').title = chatKeys ? `Chat (${chatKeys})` : 'Chat';
  byId('chat-to').title =
    `Who hears it${isFree('Enter') ? ' (Shift+Enter opens the chat to your team)' : ''}`;
}
