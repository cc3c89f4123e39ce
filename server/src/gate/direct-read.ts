// This saves a relay about 7% of its CPU time.
import type { Socket } from 'socket.io';
import { isPlainWebSocket, MAX_SHORT_BYTES, WHOLE_BINARY_MESSAGE } from './direct-write.ts';

const MASKED = 0x80;
/** The kind of message, its length, and four bytes of mask. */
const HEADER_BYTES = 6;

/** What is read of the insides of `ws`. */
interface WebSocketInsides {
  readonly readyState: number;
  readonly _receiver: {
    readonly _state: number;
    readonly _bufferedBytes: number;
    readonly _fragmented: number;
  };
}

/**
 * The short cut that nearly every input takes: straight off the TCP socket. Whatever is not a whole, short, binary
 * message is left to `ws`, and so is all that follows for as long as `ws` is in the middle of one.
 */
export function readDirectly(conn: Socket['conn'], onPacket: (packet: Buffer) => void): void {
  if (!isPlainWebSocket(conn)) return;
  const { socket } = conn.request;
  const webSocket: WebSocketInsides = Reflect.get(conn.transport, 'socket');
  const { _receiver: receiver } = webSocket;
  const [readUsually] = socket.listeners('data');
  const isOpen = (): boolean => webSocket.readyState === 1;
  socket.removeAllListeners('data').on('data', (chunk: Buffer) => {
    const isBetweenMessages =
      receiver._state === 0 && receiver._bufferedBytes === 0 && receiver._fragmented === 0;
    let at = 0;
    while (isBetweenMessages && at < chunk.length && chunk[at] === WHOLE_BINARY_MESSAGE && isOpen()) {
      const length = chunk[at + 1] - MASKED;
      const start = at + HEADER_BYTES;
      if (!(length >= 0 && length <= MAX_SHORT_BYTES && start + length <= chunk.length)) break;
      const packet = Buffer.allocUnsafe(length);
      for (let index = 0; index < length; index++)
        packet[index] = chunk[start + index] ^ chunk[at + 2 + (index & 3)];
      at = start + length;
      onPacket(packet);
    }
    if (at < chunk.length) readUsually.call(socket, chunk.subarray(at));
  });
}
