import type { Dial } from '../../../shared/src/lockstep/relay-connection.ts';
import { encodeMessage } from '../../../shared/src/protocol/messages.ts';
import { PACKET_EVENT, socketParser } from '../../../shared/src/protocol/socket-parser.ts';
// In a page, `NodeWebSocket` is the browser's own.
import { io, NodeWebSocket } from 'socket.io-client';
import { abortablePolling } from './abortable-polling.ts';

const HTTP_FORBIDDEN = 403;
const HTTP_TOO_LARGE = 413;
const WEBSOCKET_TOO_BIG = 1009;
/** How long the last packets get to leave before a connection is cut off. */
const FAREWELL_MS = 1000;

/** How engine.io tells of a transport's end: an HTTP status, and the answer's text or the WebSocket's close event. */
interface TransportFailure {
  readonly description?: unknown;
  readonly context?: { readonly code?: number; readonly text?: string };
}

/** Reaches the relay that serves `relayUrl`. It works in Node as well as in a page. */
export function socketDial(relayUrl: string): Dial {
  const endpoint = new URL('socket.io/', relayUrl);
  let isHanging = false;
  let pollsFirst = false;
  return ({ onOpen, onPacket, onClose }) => {
    // Some proxies leave a WebSocket unanswered rather than refuse it, so after silence the order swaps.
    pollsFirst = isHanging && !pollsFirst;
    isHanging = true;
    const requests = new AbortController();
    const Polling = abortablePolling(requests.signal);
    const socket = io(endpoint.origin, {
      path: endpoint.pathname,
      parser: socketParser,
      transportImplementations: pollsFirst ? [Polling, NodeWebSocket] : [NodeWebSocket, Polling],
      tryAllTransports: true,
      // The client reconnects by itself, by frame number, with a new socket each time.
      reconnection: false,
      forceNew: true,
      // A balancer routes on this: one connection's polls stay on one node, and the next may try another.
      query: { route: Math.random().toString(36).slice(2, 8) },
    });
    // engine.io puts off closing until the relay has answered, which on a dead network is never.
    const cutOff = (): void => {
      socket.io.engine.transport.close();
      requests.abort();
    };
    const close = (failure: unknown): void => {
      const code = problemIn(failure);
      if (code) onPacket(encodeMessage({ type: 'problem', code }), performance.now());
      onClose(performance.now());
    };
    socket.on('connect', () => {
      isHanging = false;
      onOpen(performance.now());
    });
    socket.on(PACKET_EVENT, (packet: Uint8Array) => onPacket(packet, performance.now()));
    socket.on('connect_error', close).on('disconnect', (_, failure) => close(failure));
    return {
      send(packet) {
        // socket.io would otherwise keep the packet, without bound, for a connection that never comes.
        if (socket.connected) socket.emit(PACKET_EVENT, packet);
      },
      close() {
        const wasConnected = socket.connected;
        socket.off().disconnect();
        if (wasConnected) setTimeout(cutOff, FAREWELL_MS);
        else cutOff();
      },
    };
  };
}

/** Some refusals come from the transport, and not in a packet. */
function problemIn(failure: unknown): string | undefined {
  const { description, context } = (failure ?? {}) as TransportFailure;
  if (description === HTTP_TOO_LARGE || context?.code === WEBSOCKET_TOO_BIG) return 'MESSAGE_TOO_BIG';
  return description === HTTP_FORBIDDEN ? /"([A-Z_]+): /.exec(context?.text ?? '')?.[1] : undefined;
}
