import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { destination, type Logger, pino } from 'pino';
import { HookThread } from './backend/hook-thread.ts';
import { readEnvFile } from './config/env-file.ts';
import type { RelayTool } from './relay-node.ts';
import type { Rulebook } from './rulebook.ts';
import { type MakePageHandler, type RunningServer, startServer } from './server.ts';
import { type Environment, readSettings, StartError } from './config/settings.ts';

/** It has the same name beside the source and in the build. */
const HOOKS_WORKER = new URL(`hooks-worker${import.meta.url.slice(-3)}`, import.meta.url);

/** A host that signals every process reaches the relay twice: itself, and through npm. */
const SIGNAL_ECHO_MS = 1000;

const PHONE_ADVICE = 'run `npm run dev -- --host`, which shows the source to your whole network';

/** Runs the server as a program: it reads the settings, and prints where to play or why it cannot start. */
export async function serve(
  rulebook: Rulebook,
  makePageHandler: MakePageHandler,
  overrides: Environment = {},
  { isLocalByDefault = false, tool }: { isLocalByDefault?: boolean; tool?: RelayTool } = {},
): Promise<void> {
  try {
    const environment = { ...readEnvFile('.env'), ...process.env, ...overrides };
    const settings = readSettings(environment);
    const isKeptLocal = isLocalByDefault && settings.HOST === undefined;
    if (isKeptLocal) settings.HOST = '127.0.0.1';
    // Standard output is for people, and standard error is JSON, a line for each event.
    const log = pino(
      { level: settings.LOG_LEVEL, formatters: { level: (level) => ({ level }) } },
      destination(2),
    );
    const hooks = await new HookThread(HOOKS_WORKER, environment, log).open();
    const server = await startServer({ settings, rulebook, log, makePageHandler, hooks, tool });
    stopOnSignals(server, log);
    // A browser keeps maps and settings by the host's name, so it stays the same with and without --host.
    printAddresses(isKeptLocal ? 'localhost' : settings.HOST, server.port);
    if (isKeptLocal) console.log(`From a phone:     ${PHONE_ADVICE}`);
    log.info({ port: server.port, fingerprints: rulebook.fingerprints }, 'listening');
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    console.error(error.message);
    process.exit(1);
  }
}

/** SIGTERM drains. Ctrl+C does not wait, and neither does a later signal during a drain. */
function stopOnSignals(server: RunningServer, log: Logger): void {
  let last: { signal: NodeJS.Signals; atMs: number } | undefined;
  const stop = async (signal: NodeJS.Signals): Promise<void> => {
    if (last?.signal === signal && performance.now() - last.atMs < SIGNAL_ECHO_MS) return;
    const drains = signal === 'SIGTERM' && !last;
    last = { signal, atMs: performance.now() };
    log.info({ signal }, drains ? 'draining' : 'closing');
    await (drains ? server.drain() : server.close());
    process.exit(0);
  };
  process.on('SIGTERM', stop).on('SIGINT', stop);
}

function printAddresses(host: string | undefined, port: number): void {
  const isEverywhere = host === undefined || host === '0.0.0.0' || host === '::';
  const localName = isEverywhere ? 'localhost' : host;
  console.log(`Play here:        http://${isIPv6(localName) ? `[${localName}]` : localName}:${port}/`);
  if (!isEverywhere) return;
  for (const { family, internal, address } of Object.values(networkInterfaces()).flatMap(
    (list) => list ?? [],
  )) {
    if (family === 'IPv4' && !internal) console.log(`On your network:  http://${address}:${port}/`);
  }
}
