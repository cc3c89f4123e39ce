import { Client, type ClientOptions } from '@lockstep-arena/shared/lockstep/client.ts';
import type { LinkProfileName } from '@lockstep-arena/shared/lockstep/link-profiles.ts';
import type { Game } from '@lockstep-arena/shared/rules/game.ts';
import { LinkSimulator } from './link-simulator.ts';
import { NetMeter } from './net-meter.ts';
import { startOfflineRelay } from './offline-relay.ts';
import { socketDial } from './socket-dial.ts';

const POLL_MS = 100;

/** Set by the build. */
declare const BUILT_FINGERPRINT: string;

export interface LiveMatchOptions {
  readonly games: readonly Game[];
  /** Undefined for offline practice. */
  readonly relayUrl: string | undefined;
  readonly net: LinkProfileName | undefined;
  readonly hello: Omit<ClientOptions['hello'], 'fingerprint' | 'pageId'>;
}

export interface LiveMatch {
  readonly client: Client;
  readonly isOffline: boolean;
  readonly simulator: LinkSimulator;
  readonly meter: NetMeter;
}

/** Gives a client the page's clock and a way to a relay, until `signal` aborts. */
export function openLiveMatch(
  { games, relayUrl, net, hello }: LiveMatchOptions,
  signal: AbortSignal,
): LiveMatch {
  const fingerprint = BUILT_FINGERPRINT;
  const dial = relayUrl === undefined ? startOfflineRelay(games, fingerprint, signal) : socketDial(relayUrl);
  const simulator = new LinkSimulator();
  simulator.use(net);
  const pageId = Math.random().toString(36).slice(2);
  const client = new Client({ games, dial: simulator.wrap(dial), hello: { ...hello, fingerprint, pageId } });
  const meter = new NetMeter(client);
  const poll = (): void => {
    client.poll(performance.now());
    meter.sample(performance.now());
  };
  const timer = setInterval(poll, POLL_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  poll();
  return { client, isOffline: relayUrl === undefined, simulator, meter };
}
