import type { Game } from '@lockstep-arena/shared';
import { element, seatColor, type View } from '../public.ts';

const MAX_LINES = 4;

/** Words, or a seat to name. A name has its seat's colour unless it is given another. */
export type FeedPart = string | { readonly seat: number; readonly color?: string };

/** A list of news under the toolbar. Returns the function that adds a line, which fades by itself. */
export function addFeed<G extends Game>(view: View<G>): (...parts: FeedPart[]) => void {
  const feed = view.hud.appendChild(element('ul', 'hud-feed'));
  let { loadCount } = view;

  /** After a seek back, the lines would tell of what has not happened yet. */
  function dropAfterJump(): void {
    if (loadCount !== view.loadCount) feed.replaceChildren();
    loadCount = view.loadCount;
  }

  function nodeOf(part: FeedPart): Node | string {
    if (typeof part === 'string') return part;
    const name = element('bdi', '', view.nameOf(part.seat));
    name.style.color = part.color ?? seatColor(part.seat);
    return name;
  }

  view.onDraw(dropAfterJump);
  feed.addEventListener('animationend', ({ target }) => (target as HTMLElement).remove());
  return (...parts) => {
    dropAfterJump();
    feed.prepend(element('li', '', ...parts.map(nodeOf)));
    feed.children[MAX_LINES]?.remove();
  };
}
