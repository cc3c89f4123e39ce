// Opens a match from a save. The hello announces the file, and the relay asks for it a window at a time.
import { decodeServerMessage, encodeMessage, type Hello, type Side, TAG } from '../protocol/messages.ts';
import { withoutAttachments } from './save-file.ts';
import type { Dial } from '../lockstep/relay-connection.ts';

/** Under a command's limit, which a relay also allows a piece. */
const PIECE_BYTES = 8192;

export interface Upload {
  /** For the hello. */
  readonly save: NonNullable<Hello['save']>;
  /** Gives the dial to use in place of this one. */
  wrap(dial: Dial): Dial;
}

/** `sides` is by seat. Offline, nobody can come for the others. */
export function uploadOf(file: Uint8Array, sides: readonly Side[], isOffline: boolean): Upload {
  const bytes = isOffline ? file : withoutAttachments(file);
  const chosen = Array.from(sides, (side = 'free') => (isOffline && side !== 'mine' ? 'free' : side));
  return { save: { byteCount: bytes.length, sides: chosen }, wrap: (dial) => sending(bytes, dial) };
}

function sending(bytes: Uint8Array, dial: Dial): Dial {
  return (events) => {
    let sentBytes = 0;
    const transport = dial({
      ...events,
      onPacket(packet, nowMs) {
        events.onPacket(packet, nowMs);
        if (sentBytes >= bytes.length || packet[0] !== TAG.json) return;
        const message = decodeServerMessage(packet);
        const wantedBytes = message.type === 'wait' ? (message.wantedBytes ?? 0) : 0;
        for (; sentBytes < Math.min(wantedBytes, bytes.length); sentBytes += PIECE_BYTES) {
          const piece = bytes.subarray(sentBytes, sentBytes + PIECE_BYTES);
          transport.send(encodeMessage({ type: 'piece', bytes: piece }));
        }
      },
    });
    return transport;
  };
}
