import { randomFillSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener, type Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { Random } from '@lockstep-arena/shared/math/random.ts';
import { PACKET_EVENT, socketParser } from '@lockstep-arena/shared/protocol/socket-parser.ts';
import { Relay } from '@lockstep-arena/shared/relay/relay.ts';
import { Server } from 'socket.io';
import { rulesFingerprint } from './fingerprint.ts';
import { RefereeThread } from './referee-thread.ts';
import { type Settings, StartError } from './settings.ts';

export interface RunningServer {
  readonly port: number;
  close(): Promise<void>;
}

/** Serves the page and the relay on one port. `makePageHandler` gives what answers for the page. */
export async function startServer(
  settings: Settings,
  makePageHandler: (http: HttpServer) => RequestListener | Promise<RequestListener>,
): Promise<RunningServer> {
  const http = createServer();
  http.on('request', await makePageHandler(http));
  const io = new Server(http, { parser: socketParser, serveClient: false, destroyUpgrade: false });
  await listen(http, settings);

  const referee =
    settings.REFEREE === 'off'
      ? undefined
      : new RefereeThread({
          onVerdict: (verdict) => relay.takeVerdict(verdict),
          onCrash: (error) => console.error(error),
          onRestart: () => relay.reopenReferee(),
        });
  const relay: Relay = new Relay({
    games,
    fingerprint: rulesFingerprint(),
    random: new Random(randomFillSync(new Int32Array(4))),
    askReferee: referee && ((request) => referee.ask(request)),
  });

  io.on('connection', (socket) => {
    const connection = relay.connect({
      send: (packet) => socket.emit(PACKET_EVENT, packet),
      close: () => socket.disconnect(true),
    });
    socket.onAny((event: unknown, packet: unknown) => {
      const isPacket = event === PACKET_EVENT && packet instanceof Uint8Array;
      connection.receive(isPacket ? packet : new Uint8Array(), performance.now());
    });
    socket.on('disconnect', () => connection.disconnect());
  });

  let timer: NodeJS.Timeout;
  const advance = (): void => {
    timer = setTimeout(advance, Math.ceil(relay.advance(performance.now()) - performance.now()));
  };
  advance();

  return {
    port: (http.address() as AddressInfo).port,
    async close() {
      clearTimeout(timer);
      await referee?.close();
      const closed = io.close();
      http.closeAllConnections();
      await closed;
    },
  };
}

async function listen(http: HttpServer, { PORT, HOST }: Settings): Promise<void> {
  try {
    await once(http.listen(PORT, HOST), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE')
      throw new StartError(`Port ${PORT} is taken. Stop what uses it, or set PORT to another.`);
    throw new StartError(`Cannot listen on ${HOST ?? ''}:${PORT} (${message}). Check HOST and PORT.`);
  }
}
