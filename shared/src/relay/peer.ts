import { encodeMessage, type Hello, type ServerMessage } from '../protocol/messages.ts';
import { GUEST_NUMBERS } from '../protocol/json-messages.ts';
import type { Problem, ProblemCode } from '../protocol/problems.ts';
import { guestToken, type Identity, markOf } from './people.ts';
import type { RoomHeader } from './saved-room.ts';

/** The far end of a connection, whatever carries it. */
export interface Peer {
  /** Where it connects from, if that is known. */
  readonly address?: string;
  /** Sign-in sets these three before any room sees the peer. No client can. */
  playerId?: string;
  fixedName?: string;
  hasExpiredTicket?: boolean;
  send(packet: Uint8Array): void;
  /** Delivers what was sent, then hangs up. */
  close(): void;
}

export function identityOf(
  { playerId }: Peer,
  { token, secret, guest }: Hello,
  { salt }: RoomHeader,
): Identity {
  if (guest === undefined) return { token, mark: secret && markOf(secret, salt), playerId };
  return {
    token: guestToken({ token, playerId }, guest),
    mark: secret && markOf(`${secret}/${guest}`, salt),
  };
}

/** Each guest that the page of this hello could bring. */
export function guestsOf(peer: Peer, hello: Hello, header: RoomHeader): Identity[] {
  return GUEST_NUMBERS.map((guest) => identityOf(peer, { ...hello, guest }, header));
}

export function tell(peer: Peer, message: ServerMessage): void {
  peer.send(encodeMessage(message));
}

/** Turns down one request, and the match goes on. */
export function decline(peer: Peer, code: ProblemCode, text: string, number?: number): void {
  tell(peer, { type: 'declined', code, text, number });
}

export function refuse(peer: Peer, { code, detail }: Problem): void {
  tell(peer, { type: 'problem', code, detail });
  peer.close();
}
