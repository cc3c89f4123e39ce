// Which of the games' own pages a file or a link is for.
import type { GameEntry, PageEntry } from '../loading/game-entry.ts';
import { changedLink, menuLink, splitTicket } from '../link.ts';

/** So that a film which is dropped by mistake is not read whole. */
const MOST_BYTES_READ = 1_000_000;

export interface FoundPage {
  readonly page: PageEntry;
  /** On this site, whichever the link was from. */
  readonly url: URL;
}

function findPage(
  entries: readonly GameEntry[],
  here: URL,
  isMeant: (page: PageEntry, gameId: string) => boolean | undefined,
): FoundPage | undefined {
  for (const entry of entries) {
    const page = entry.pages?.find((each) => isMeant(each, entry.game.id));
    if (page) return { page, url: changedLink(menuLink(here), { game: entry.game.id, page: page.id }) };
  }
  return undefined;
}

export async function pageForFile(
  entries: readonly GameEntry[],
  here: URL,
  file: Blob,
): Promise<FoundPage | undefined> {
  const text = await file
    .slice(0, MOST_BYTES_READ)
    .text()
    .catch(() => '');
  return findPage(entries, here, ({ opens }) => opens?.file?.test(text));
}

/** `link` is any text, such as what was pasted for a room's code. */
export function pageForLink(entries: readonly GameEntry[], here: URL, link: string): URL | undefined {
  const fragment = /#\S*/.exec(link)?.[0] ?? '';
  const named = new URLSearchParams(/\?[^#\s]*/.exec(link)?.[0]);
  const isNamed = ({ id }: PageEntry, gameId: string): boolean =>
    named.get('page') === id && (named.get('game') ?? entries[0].game.id) === gameId;
  const found =
    findPage(entries, here, isNamed) ??
    findPage(entries, here, ({ opens }) => opens?.fragment?.test(fragment));
  // No other part of a pasted link is taken over, least of all a ticket.
  if (found)
    found.url.hash = found.page.opens?.fragment?.test(fragment)
      ? splitTicket(new URL(fragment, here)).rest.hash
      : '';
  return found?.url;
}
