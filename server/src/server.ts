import { once } from 'node:events';
import { createServer, type RequestListener, type Server as HttpServer } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import type { Logger } from 'pino';
import { MAX_TICKET_BYTES } from '../../shared/src/protocol/messages.ts';
import { Backend } from './backend/backend.ts';
import { Reception } from './backend/reception.ts';
import type { Hooks } from './backend/hook-types.ts';
import type { Cluster } from './cluster/cluster.ts';
import { openGate } from './gate/gate.ts';
import { Quotas } from './gate/quotas.ts';
import { Monitor } from './monitoring/monitor.ts';
import { RelayNode, type RelayTool } from './relay-node.ts';
import type { Rulebook } from './rulebook.ts';
import { type Health, routes } from './routes.ts';
import { type Settings, StartError } from './config/settings.ts';
import { waitUntil } from './wait-until.ts';
import type { Timing } from './worlds/awake-world.ts';
import { openWorldStore } from './worlds/worlds.ts';

/** How long the last messages get to reach their clients. */
const FAREWELL_MS = 500;
/** Longer than a proxy keeps an idle connection, or it would now and then send a request into one that is closing. */
const KEEP_ALIVE_MS = 620_000;

/** Gives what answers for the page. */
export type MakePageHandler = (
  http: HttpServer,
  settings: Settings,
) => RequestListener | Promise<RequestListener>;

export interface ServerOptions {
  readonly settings: Settings;
  readonly rulebook: Rulebook;
  readonly log: Logger;
  readonly makePageHandler: MakePageHandler;
  readonly hooks?: Hooks;
  /** Of lasting rooms, for tests that cannot wait. */
  readonly timing?: Timing | undefined;
  readonly tool?: RelayTool | undefined;
}

export interface RunningServer {
  readonly port: number;
  /** Opens no more rooms, gives the matches that cannot move to another relay time to end, and closes. */
  drain(): Promise<void>;
  close(): Promise<void>;
}

/** Serves the page and the relay on one port. */
export async function startServer({
  settings,
  rulebook,
  log,
  makePageHandler,
  hooks = {},
  timing,
  tool,
}: ServerOptions): Promise<RunningServer> {
  // These limit how long a request takes to arrive. Its answer, such as a long poll's, may take any time.
  const requestTimeout = settings.REQUEST_TIMEOUT_SECONDS * 1000;
  const http = createServer({
    requestTimeout,
    headersTimeout: requestTimeout,
    keepAliveTimeout: KEEP_ALIVE_MS,
    connectionsCheckingInterval: 1000,
  });
  const page = await makePageHandler(http, settings);
  const quotas = new Quotas(settings);
  const monitor = new Monitor(log, {
    rooms: () => node.relay.rooms.values(),
    connectionCount: () => quotas.connectionCount,
  });
  const backend = new Backend(settings, hooks, monitor);
  const reception = new Reception(settings, hooks, monitor);
  const worldStore = await openWorldStore(settings, rulebook.games);
  const node: RelayNode = new RelayNode({
    settings,
    rulebook,
    quotas,
    monitor,
    backend,
    worldStore,
    timing,
    tool,
  });
  const health = (): Health => {
    if (node.isDraining) return 'draining';
    return node.sharing?.isAvailable === false ? 'no-redis' : 'ok';
  };
  http.on(
    'request',
    routes(page, settings, monitor, health, () => node.publicRooms()),
  );
  let cluster: Cluster | undefined;
  const io = openGate(http, {
    settings,
    quotas,
    monitor,
    async holdsSeat(roomCode, token) {
      const seats = node.relay.rooms.get(roomCode)?.seats.save() ?? (await cluster?.seatsOf(roomCode)) ?? [];
      return seats.some(({ stay }) => stay?.token === token);
    },
    extraHelloBytes:
      JSON.stringify(rulebook.fingerprints).length + (reception.readsTickets ? MAX_TICKET_BYTES : 0),
    connect: (peer, hello) => reception.connect(peer, hello, () => node.connect(peer, hello)),
  });
  const sockets = new Set<Socket>();
  http.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));

  const isEmpty = (): boolean => quotas.connectionCount === 0;

  async function close(): Promise<void> {
    // Players who are handed over dial again at once, and must land on another relay.
    if (node.sharing) http.close();
    await node.close();
    await waitUntil(FAREWELL_MS, isEmpty);
    const closed = io.close();
    for (const socket of sockets) socket.destroy();
    await closed;
  }

  try {
    if (settings.REDIS_URL) {
      const { Cluster } = await import('./cluster/cluster.ts');
      const address = { url: settings.REDIS_URL, checksCertificate: settings.REDIS_TLS_VERIFY === 'on' };
      cluster = await Cluster.join(address, node.relay, backend, monitor);
      node.sharing = backend.store = cluster;
    }
    await listen(http, settings);
  } catch (error) {
    await node.close();
    throw error;
  }
  // Such as running out of file descriptors while accepting a connection.
  http.on('error', (error) => log.error({ err: error }, 'server error'));
  return {
    port: (http.address() as AddressInfo).port,
    close,
    async drain() {
      node.isDraining = true;
      if (!node.sharing) await waitUntil(settings.DRAIN_SECONDS * 1000, isEmpty);
      await close();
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
