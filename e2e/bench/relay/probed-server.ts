import { once } from 'node:events';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../../../server/src/project-root.ts';
import { SERVER_READY } from '../../support/game-server.ts';
import { startProgram } from '../../support/programs.ts';

export interface Usage {
  readonly atMs: number;
  /** Of every thread and every referee, the system's time included. */
  readonly cpuMicros: number;
  /** All that is above TCP, on the connections that are open. */
  readonly readBytes: number;
  readonly writtenBytes: number;
  readonly residentBytes: number;
  /** The main thread's heap and buffers. */
  readonly heapBytes: number;
}

export interface ProbedServer {
  readonly url: string;
  usage(options?: { collectsGarbage: boolean }): Promise<Usage>;
  stop(): Promise<void>;
}

/** Loaded into each server before its own code, so that the relay and the baseline are measured alike. */
const PROBE = `
  import { subscribe } from 'node:diagnostics_channel';
  const sockets = new Set();
  subscribe('net.server.socket', ({ socket }) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  const referees = new Map();
  subscribe('child_process', ({ process: child }) => child
    .on('message', (reply) => referees.set(child, reply))
    .on('close', () => referees.set(child, { cpuSeconds: 0, ...referees.get(child), residentBytes: 0 })));
  const ofReferees = (field) => [...referees.values()].reduce((sum, reply) => sum + reply[field], 0);
  const total = (field) => [...sockets].reduce((sum, socket) => sum + socket[field], 0);
  if (process.send) process.on('disconnect', () => process.exit()).on('message', ({ collectsGarbage }) => {
    if (collectsGarbage) gc();
    const { user, system } = process.cpuUsage();
    const { rss, heapUsed, external } = process.memoryUsage();
    process.send({
      atMs: performance.now(), cpuMicros: user + system + ofReferees('cpuSeconds') * 1e6,
      residentBytes: rss + ofReferees('residentBytes'), heapBytes: heapUsed + external,
      readBytes: total('bytesRead'), writtenBytes: total('bytesWritten'),
    });
  });`;

/** All the load comes from one address. */
export const LIFTED_LIMITS = Object.fromEntries(
  [
    'CONNECTIONS',
    'CONNECTIONS_PER_ADDRESS',
    'JOINS_PER_MINUTE',
    'NEW_ROOMS_PER_MINUTE',
    'ROOMS',
    'ROOMS_PER_ADDRESS',
  ].map((name) => [`MAX_${name}`, '100000']),
);

/** The production build. */
export function startRelay(settings: Readonly<Record<string, string>> = {}): Promise<ProbedServer> {
  const script = join(PROJECT_ROOT, 'dist', 'server', 'cli.js');
  return startProbed([script], {
    ...LIFTED_LIMITS,
    PORT: '0',
    HOST: '127.0.0.1',
    REDIS_URL: '',
    ...settings,
  });
}

export function startBareServer(framesPerSecond: number): Promise<ProbedServer> {
  return startProbed(
    ['--import', 'tsx', join(import.meta.dirname, 'bare-server.ts'), String(framesPerSecond)],
    {},
  );
}

async function startProbed(
  args: string[],
  settings: Readonly<Record<string, string>>,
): Promise<ProbedServer> {
  const probe = `data:text/javascript,${encodeURIComponent(PROBE)}`;
  const { found, child, stop } = await startProgram(
    process.execPath,
    ['--expose-gc', '--import', probe, ...args],
    SERVER_READY,
    {
      cwd: join(PROJECT_ROOT, 'dist'),
      env: { ...process.env, ...settings },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    },
  );
  return {
    url: found,
    stop,
    async usage(options = { collectsGarbage: false }) {
      child.send(options);
      return (await once(child, 'message'))[0];
    },
  };
}
