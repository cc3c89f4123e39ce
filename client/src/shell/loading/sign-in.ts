// A ticket lets its holder play as someone, so it goes to the relay that it was meant for and nowhere else.
import { hooks } from '../../hooks.ts';
import { ownRelayUrl, relayUrlOf, splitTicket } from '../link.ts';
import { saveTicket, savedTicket } from '../storage.ts';

/** Moves a `#ticket=` out of the address, and so out of the history and of every invite. */
export function takeTicket(): void {
  const { ticket, rest } = splitTicket(new URL(location.href));
  if (ticket === undefined) return;
  history.replaceState(history.state, '', rest);
  saveTicket(ticket, relayUrlOf(rest));
}

/** Anyone can write a link with another `relay`, so the hook is asked only for the page's own. */
export async function ticketFor(relayUrl: string): Promise<string | undefined> {
  const isOwn = relayUrl === ownRelayUrl(new URL(location.href));
  return (isOwn && (await hooks.ticket?.())) || savedTicket(relayUrl);
}
