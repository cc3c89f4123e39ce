// How a relay reads what a client sends.
import { ByteReader, DecodeError } from './bytes.ts';
import { readClientJson, type Rename } from './client-json.ts';
import { type ClientMessage, MAX_CHECKSUMS_PER_MESSAGE, TAG } from './messages.ts';

/** Throws a DecodeError for anything but a whole, well-formed message. */
export function decodeClientMessage(packet: Uint8Array): ClientMessage {
  const reader = new ByteReader(packet);
  const message = readClientMessage(reader);
  if (reader.remaining > 0) throw new DecodeError('it is too long');
  return message;
}

function readClientMessage(reader: ByteReader): ClientMessage {
  switch (reader.byte()) {
    case TAG.input: {
      const [sequence, newestFrame] = [reader.byte(), reader.varint()];
      return { type: 'input', sequence, newestFrame, packed: reader.uint(Math.min(reader.remaining, 6)) };
    }
    case TAG.command:
      return { type: 'command', number: reader.varint(), packed: reader.bytes(reader.remaining) };
    case TAG.checksums: {
      const [roundTripMs, firstFrame, words] = [reader.varint(), reader.varint(), reader.words()];
      if (words.length > MAX_CHECKSUMS_PER_MESSAGE) throw new DecodeError('it has too many checksums');
      return {
        type: 'checksums',
        roundTripMs,
        firstFrame,
        checksums: Array.from(words, (word) => word >>> 0),
      };
    }
    case TAG.piece:
      return { type: 'piece', bytes: reader.bytes(reader.remaining) };
    case TAG.json:
      return readClientJson(reader.json());
    default:
      throw new DecodeError('its type is unknown');
  }
}

/** Undefined for any other message, and cheap for the frequent ones. It may throw a DecodeError. */
export function renameIn(packet: Uint8Array): Rename | undefined {
  if (packet[0] !== TAG.json) return undefined;
  const message = decodeClientMessage(packet);
  return message.type === 'rename' ? message : undefined;
}
