import type { Server as HttpServer, IncomingMessage, ServerResponse } from 'node:http';
import type { Hello } from '../../../shared/src/protocol/messages.ts';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import type { Peer } from '../../../shared/src/relay/peer.ts';
import type { Connection } from '../../../shared/src/relay/relay.ts';
import { Server, type Socket } from 'socket.io';
import { Dials } from './dials.ts';
import type { Quotas } from './quotas.ts';
import { addressOf, hasUntrustedProxy, isOriginAllowed } from './sender.ts';
import { type PeerContext, SocketPeer } from './socket-peer.ts';

/** Up to this many times the limit, a message is read and refused by name. Past it, the transport cuts it off. */
const HARD_LIMIT_FACTOR = 16;
const CONNECT_TIMEOUT_MS = 10_000;
const HTTP_TOO_LARGE = 413;

export interface GateContext extends PeerContext {
  readonly quotas: Quotas;
  /** Whether the tab with this token has a seat in this room, on any relay. */
  holdsSeat(roomCode: string, token: string): Promise<boolean>;
}

/** Takes socket.io connections on this server, and hands each one that is allowed to `context.connect`. */
export function openGate(http: HttpServer, context: GateContext): Server {
  const { settings, monitor, extraHelloBytes } = context;
  const origins = settings.ALLOWED_ORIGINS;
  const hardLimit = settings.MAX_MESSAGE_BYTES * HARD_LIMIT_FACTOR;
  const io = new Server(http, {
    serveClient: false,
    connectTimeout: CONNECT_TIMEOUT_MS,
    maxHttpBufferSize: hardLimit,
    cors: origins.length > 0 ? { origin: origins.includes('*') ? '*' : origins } : undefined,
    allowRequest(request: IncomingMessage & { res?: ServerResponse }, answer) {
      if (isOriginAllowed(request, settings)) return answer(null, true);
      const refusal = new Refusal('ORIGIN_REFUSED');
      monitor.countRefusal(refusal.code, addressOf(request, settings));
      // A page cannot see why a WebSocket failed, but it tries polling next, and may read this answer.
      request.res?.setHeader('Access-Control-Allow-Origin', '*');
      answer(`${refusal.code}: ${refusal.message}`, false);
    },
  });

  // engine.io would also close the session, and a polling client would hear that first and dial again.
  io.engine.use((request: IncomingMessage, response: ServerResponse, next: () => void) => {
    if (request.method !== 'POST' || Number(request.headers['content-length'] ?? 0) <= hardLimit)
      return next();
    monitor.countRefusal('MESSAGE_TOO_BIG', addressOf(request, settings));
    // The body is thrown away first: a sender that is still writing may miss the answer.
    request.resume().once('end', () => response.writeHead(HTTP_TOO_LARGE).end());
  });

  const dials = new Dials(settings, (address) => monitor.countRefusal('NO_HELLO', address));
  io.engine.on('connection', (conn: Socket['conn']) => {
    const address = addressOf(conn.request, settings);
    if (hasUntrustedProxy(conn.request, settings)) monitor.warnOfProxy(address);
    dials.add(conn, address);
    conn.once('close', () => dials.remove(conn));
    // socket.io hears the first message, which asks to connect. The rest are the SocketPeer's to read.
    conn.once('data', () => conn.removeAllListeners('data'));
  });
  io.on('connection', (socket) => {
    const connect = async (peer: Peer, hello: Hello): Promise<Connection | undefined> => {
      await countIn(socket, peer, hello, context);
      dials.remove(socket.conn);
      return context.connect(peer, hello);
    };
    new SocketPeer(socket, dials.addressOf(socket.conn), { settings, monitor, extraHelloBytes, connect });
  });
  return io;
}

/** Holds a client to the quotas. That waits for its hello, which shows whether it is coming back to a seat. */
async function countIn(socket: Socket, { address }: Peer, hello: Hello, context: GateContext): Promise<void> {
  const { quotas, holdsSeat } = context;
  const { roomCode, token, spectate } = hello;
  const refusal = quotas.enter(address, performance.now());
  if (refusal) {
    const isReturning = roomCode !== undefined && !spectate && (await holdsSeat(roomCode, token));
    if (!isReturning || !quotas.reenter(address, token, performance.now())) throw refusal;
  }
  const countOut = (): void => quotas.leave(address, performance.now());
  if (socket.connected) socket.once('disconnect', countOut);
  else countOut();
}
