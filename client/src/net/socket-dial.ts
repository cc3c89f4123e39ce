import type { Dial } from '@lockstep-arena/shared/lockstep/link.ts';
import { PACKET_EVENT, socketParser } from '@lockstep-arena/shared/protocol/socket-parser.ts';
import { io } from 'socket.io-client';

/** Reaches the relay that serves `relayUrl`. It works in Node as well as in a page. */
export function socketDial(relayUrl: string): Dial {
  const endpoint = new URL('socket.io/', relayUrl);
  let isHanging = false;
  let pollsFirst = false;
  return ({ onOpen, onPacket, onClose }) => {
    // Some proxies leave a WebSocket unanswered rather than refuse it, so after silence the order swaps.
    pollsFirst = isHanging && !pollsFirst;
    isHanging = true;
    const socket = io(endpoint.origin, {
      path: endpoint.pathname,
      parser: socketParser,
      transports: pollsFirst ? ['polling', 'websocket'] : ['websocket', 'polling'],
      tryAllTransports: true,
      // The client reconnects by itself, by frame number, with a new socket each time.
      reconnection: false,
      forceNew: true,
      // A balancer routes on this: one connection's polls stay on one node, and the next may try another.
      query: { route: Math.random().toString(36).slice(2, 8) },
    });
    const close = (): void => onClose(performance.now());
    socket.on('connect', () => {
      isHanging = false;
      onOpen(performance.now());
    });
    socket.on(PACKET_EVENT, (packet: Uint8Array) => onPacket(packet, performance.now()));
    socket.on('connect_error', close).on('disconnect', close);
    return {
      send(packet) {
        // socket.io would otherwise keep the packet, without bound, for a connection that never comes.
        if (socket.connected) socket.emit(PACKET_EVENT, packet);
      },
      close: () => socket.off().disconnect(),
    };
  };
}
