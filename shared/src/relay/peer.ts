import { encodeMessage, type ServerMessage } from '../protocol/messages.ts';
import { type Problem, type ProblemCode, problemOf } from '../protocol/problems.ts';

/** Who the server found a client to be. No client can set it. */
export interface Identity {
  readonly id?: string;
  readonly name?: string;
  /** Its ticket was good once. */
  readonly isExpired?: boolean;
}

/** The far end of a connection, whatever carries it. */
export interface Peer {
  /** Where it connects from, if that is known. */
  readonly address?: string;
  readonly identity?: Identity;
  send(packet: Uint8Array): void;
  /** Delivers what was sent, then hangs up. */
  close(): void;
}

export function tell(peer: Peer, message: ServerMessage): void {
  peer.send(encodeMessage(message));
}

/** Turns down one request, and the match goes on. */
export function decline(peer: Peer, code: ProblemCode, text: string, number?: number): void {
  tell(peer, { type: 'declined', ...problemOf(code), text, number });
}

export function refuse(peer: Peer, { code, message }: Problem): void {
  tell(peer, { type: 'problem', code, message });
  peer.close();
}
