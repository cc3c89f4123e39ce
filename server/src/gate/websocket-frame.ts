/** The longest payload whose length fits in the second byte of a WebSocket frame. */
const MAX_SHORT_BYTES = 125;
const WHOLE_BINARY_MESSAGE = 0x82;

interface WriteOptions {
  compress?: boolean;
  wsPreEncodedFrame?: Buffer[];
}

let lastPacket: Uint8Array | undefined;
let lastOptions: WriteOptions = {};

/**
 * A room sends the same packet to each member in turn. This frames it once, in one buffer, and hands
 * that to engine.io as socket.io's own broadcast does for text. Polling takes no notice of it.
 */
export function writeOptionsFor(packet: Uint8Array): WriteOptions {
  if (packet.length > MAX_SHORT_BYTES) return {};
  if (packet === lastPacket) return lastOptions;
  const frame = Buffer.allocUnsafe(2 + packet.length);
  frame[0] = WHOLE_BINARY_MESSAGE;
  frame[1] = packet.length;
  frame.set(packet, 2);
  lastPacket = packet;
  lastOptions = { wsPreEncodedFrame: [frame] };
  return lastOptions;
}
