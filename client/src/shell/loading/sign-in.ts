// A ticket or a secret lets its holder play as someone, so it goes to the relay that it was meant for and nowhere else.
import type { Hello } from '../../../../shared/src/protocol/messages.ts';
import { hooks } from '../../hooks.ts';
import { ownRelayUrl, relayUrlOf, splitTicket } from '../link.ts';
import { browserSecret, saveTicket, savedTicket, seatToken } from '../storage.ts';

/** Moves a `#ticket=` out of the address, and so out of the history and of every invite. */
export function takeTicket(): void {
  const { ticket, rest } = splitTicket(new URL(location.href));
  if (ticket === undefined) return;
  history.replaceState(history.state, '', rest);
  saveTicket(ticket, relayUrlOf(rest));
}

/** Anyone can write a link with another `relay`, so the hook is asked only for the page's own. */
export async function ticketFor(relayUrl: string): Promise<string | undefined> {
  return (isOwn(relayUrl) && (await hooks.ticket?.())) || savedTicket(relayUrl);
}

/** What a relay knows this tab and this browser by. */
export function secretsFor(relayUrl: string): Pick<Hello, 'token' | 'secret'> {
  return { token: seatToken(isOwn(relayUrl) ? undefined : relayUrl), secret: browserSecret(relayUrl) };
}

function isOwn(relayUrl: string): boolean {
  return relayUrl === ownRelayUrl(new URL(location.href));
}
