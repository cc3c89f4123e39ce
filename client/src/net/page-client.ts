import { Client, type ClientOptions } from '../../../shared/src/lockstep/client.ts';
import type { NetworkProfileName } from '../../../shared/src/lockstep/network-profiles.ts';
import type { Dial } from '../../../shared/src/lockstep/relay-connection.ts';
import type { PackedInput } from '../../../shared/src/rules/input.ts';
import type { Fingerprints } from '../../../shared/src/rules/fingerprints.ts';
import type { Game } from '../../../shared/src/rules/game.ts';
import { NetworkSimulator } from './network-simulator.ts';
import { NetMeter } from './net-meter.ts';
import { PausableClock } from './pausable-clock.ts';

const POLL_MS = 100;

/** Set by the build. */
declare const BUILT_FINGERPRINTS: Fingerprints;

export interface PageClientOptions {
  readonly games: readonly Game[];
  /** Gives the way to a relay. One that runs in the page needs the arguments. */
  readonly connect: (
    games: readonly Game[],
    fingerprints: Fingerprints,
    signal: AbortSignal,
    clock: PausableClock,
  ) => Dial;
  readonly net: NetworkProfileName | undefined;
  readonly hello: Omit<ClientOptions['hello'], 'fingerprints' | 'pageId'>;
  readonly ticket: string | undefined;
}

/** A client with the page's clock and a way to a relay, until `signal` aborts. */
export class PageClient extends Client {
  readonly simulator: NetworkSimulator;
  /** Pausing it pauses a relay that runs in the page. */
  readonly clock: PausableClock;
  readonly meter = new NetMeter(this);

  constructor({ games, connect, net, hello, ticket }: PageClientOptions, signal: AbortSignal) {
    const fingerprints = BUILT_FINGERPRINTS;
    const clock = new PausableClock();
    const simulator = new NetworkSimulator();
    simulator.use(net);
    const dial = onClock(clock, simulator.wrap(connect(games, fingerprints, signal, clock)));
    const pageId = Math.random().toString(36).slice(2);
    super({ games, dial, hello: { ...hello, fingerprints, pageId }, ticket: () => ticket });
    this.clock = clock;
    this.simulator = simulator;
    const poll = (): void => {
      this.poll(clock.now());
      this.meter.sample(performance.now());
    };
    const timer = setInterval(poll, POLL_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
    poll();
  }

  override setInput(packed: PackedInput, pageMs: number): void {
    super.setInput(packed, this.clock.at(pageMs));
  }
}

function onClock(clock: PausableClock, dial: Dial): Dial {
  return ({ onOpen, onPacket, onClose }) =>
    dial({
      onOpen: (pageMs) => onOpen(clock.at(pageMs)),
      onPacket: (packet, pageMs) => onPacket(packet, clock.at(pageMs)),
      onClose: (pageMs) => onClose(clock.at(pageMs)),
    });
}
