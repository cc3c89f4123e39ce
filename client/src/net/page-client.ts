import { Client, type ClientOptions } from '@lockstep-arena/shared/lockstep/client.ts';
import type { NetworkProfileName } from '@lockstep-arena/shared/lockstep/network-profiles.ts';
import type { Game } from '@lockstep-arena/shared/rules/game.ts';
import { NetworkSimulator } from './network-simulator.ts';
import { NetMeter } from './net-meter.ts';
import { startOfflineRelay } from './offline-relay.ts';
import { socketDial } from './socket-dial.ts';

const POLL_MS = 100;

/** Set by the build. */
declare const BUILT_FINGERPRINT: string;

export interface PageClientOptions {
  readonly games: readonly Game[];
  /** Undefined for offline practice. */
  readonly relayUrl: string | undefined;
  readonly net: NetworkProfileName | undefined;
  readonly hello: Omit<ClientOptions['hello'], 'fingerprint' | 'pageId'>;
}

/** A client with the page's clock and a way to a relay, until `signal` aborts. */
export class PageClient extends Client {
  readonly simulator: NetworkSimulator;
  readonly meter = new NetMeter(this);

  constructor({ games, relayUrl, net, hello }: PageClientOptions, signal: AbortSignal) {
    const fingerprint = BUILT_FINGERPRINT;
    const dial =
      relayUrl === undefined ? startOfflineRelay(games, fingerprint, signal) : socketDial(relayUrl);
    const simulator = new NetworkSimulator();
    simulator.use(net);
    const pageId = Math.random().toString(36).slice(2);
    super({ games, dial: simulator.wrap(dial), hello: { ...hello, fingerprint, pageId } });
    this.simulator = simulator;
    const poll = (): void => {
      this.poll(performance.now());
      this.meter.sample(performance.now());
    };
    const timer = setInterval(poll, POLL_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
    poll();
  }
}
