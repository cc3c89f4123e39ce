import { Client, type ClientOptions } from '@lockstep-arena/shared/lockstep/client.ts';
import type { NetworkProfileName } from '@lockstep-arena/shared/lockstep/network-profiles.ts';
import type { Dial } from '@lockstep-arena/shared/lockstep/relay-connection.ts';
import type { Game } from '@lockstep-arena/shared/rules/game.ts';
import { NetworkSimulator } from './network-simulator.ts';
import { NetMeter } from './net-meter.ts';

const POLL_MS = 100;

/** Set by the build. */
declare const BUILT_FINGERPRINT: string;

export interface PageClientOptions {
  readonly games: readonly Game[];
  /** Gives the way to a relay. One that runs in the page needs the arguments. */
  readonly connect: (games: readonly Game[], fingerprint: string, signal: AbortSignal) => Dial;
  readonly net: NetworkProfileName | undefined;
  readonly hello: Omit<ClientOptions['hello'], 'fingerprint' | 'pageId'>;
}

/** A client with the page's clock and a way to a relay, until `signal` aborts. */
export class PageClient extends Client {
  readonly simulator: NetworkSimulator;
  readonly meter = new NetMeter(this);

  constructor({ games, connect, net, hello }: PageClientOptions, signal: AbortSignal) {
    const fingerprint = BUILT_FINGERPRINT;
    const dial = connect(games, fingerprint, signal);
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
