import { DecodeError } from '../../../shared/src/protocol/bytes.ts';
import { encodeMessage, type Hello } from '../../../shared/src/protocol/messages.ts';
import { decodeClientMessage } from '../../../shared/src/protocol/read-client.ts';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import { type Peer, refuse } from '../../../shared/src/relay/peer.ts';
import { asRefusal } from '../../../shared/src/relay/arrival.ts';
import type { Connection } from '../../../shared/src/relay/relay.ts';
import type { Monitor } from '../monitoring/monitor.ts';

/** An honest client sends next to nothing before it is let in. */
const MAX_WAITING_BYTES = 100_000;

/** Connects the client to where its hello belongs. It throws a Refusal, or returns nothing if it has hung up. */
export type Route = (hello: Hello) => Promise<Connection | undefined>;

/** Keeps a client's packets while the quotas, sign-in and Redis decide where they go, and then passes them on. */
export class RoutedConnection implements Connection {
  private readonly peer: Peer;
  private readonly monitor: Monitor;
  private readonly route: Route;
  private readonly waiting: Uint8Array[] = [];
  private waitingBytes = 0;
  private target: Connection | undefined;
  private phase: 'new' | 'greeted' | 'closed' = 'new';

  constructor(peer: Peer, monitor: Monitor, route: Route) {
    this.peer = peer;
    this.monitor = monitor;
    this.route = route;
  }

  /** It never throws: whatever goes wrong ends this one connection. */
  receive(packet: Uint8Array, nowMs: number): void {
    try {
      if (this.target) this.target.receive(packet, nowMs);
      else if (this.phase === 'greeted') this.keep(packet);
      else if (this.phase === 'new') this.follow(readHello(packet)).catch((error) => this.fail(error));
    } catch (error) {
      this.fail(error);
    }
  }

  disconnect(): void {
    this.phase = 'closed';
    this.target?.disconnect();
  }

  private async follow(hello: Hello): Promise<void> {
    this.phase = 'greeted';
    // The ticket goes no further than the relay that has the socket.
    this.waiting.push(encodeMessage({ ...hello, ticket: undefined }));
    this.target = await this.route(hello);
    if (this.phase !== 'greeted') return this.target?.disconnect();
    for (const packet of this.waiting.splice(0)) this.target?.receive(packet, performance.now());
  }

  private keep(packet: Uint8Array): void {
    this.waiting.push(packet);
    this.waitingBytes += packet.length;
    if (this.waitingBytes > MAX_WAITING_BYTES) throw new Refusal('TOO_MANY_MESSAGES');
  }

  private fail(error: unknown): void {
    refuse(this.peer, this.monitor.refusalFor(error, this.peer.address));
  }
}

function readHello(packet: Uint8Array): Hello {
  try {
    const message = decodeClientMessage(packet);
    if (message.type === 'hello') return message;
    throw new DecodeError('it came before the hello');
  } catch (error) {
    throw asRefusal(error);
  }
}
