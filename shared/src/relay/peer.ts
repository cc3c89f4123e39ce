import { encodeMessage, type ServerMessage } from '../protocol/messages.ts';
import type { Problem } from '../protocol/problems.ts';

/** The far end of a connection, whatever carries it. */
export interface Peer {
  /** Where it connects from, if that is known. */
  readonly address?: string;
  send(packet: Uint8Array): void;
  /** Delivers what was sent, then hangs up. */
  close(): void;
}

export function tell(peer: Peer, message: ServerMessage): void {
  peer.send(encodeMessage(message));
}

export function refuse(peer: Peer, { code, message }: Problem): void {
  tell(peer, { type: 'problem', code, message });
  peer.close();
}
