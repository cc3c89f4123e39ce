// All that knows of Redis is in this folder. Without REDIS_URL it is never loaded.
import type { Hello } from '../../../shared/src/protocol/messages.ts';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import type { PublicRoom } from '../../../shared/src/protocol/public-rooms.ts';
import type { Peer } from '../../../shared/src/relay/peer.ts';
import type { Connection, Relay, RelayEvent } from '../../../shared/src/relay/relay.ts';
import type { Room } from '../../../shared/src/relay/room.ts';
import type { SavedSeat } from '../../../shared/src/relay/seat.ts';
import type { Frame } from '../../../shared/src/rules/frame.ts';
import type { Backend, ResultStore } from '../backend/backend.ts';
import type { Result } from '../backend/webhook.ts';
import { RoutedConnection } from '../gate/routed-connection.ts';
import type { Monitor } from '../monitoring/monitor.ts';
import type { RoomSharing } from '../relay-node.ts';
import { StartError } from '../config/settings.ts';
import { listingOf } from './listing.ts';
import { Membership } from './membership.ts';
import { redisCause } from './redis-causes.ts';
import type { RedisAddress } from './redis-connection.ts';
import { RedisRetry } from './redis-retry.ts';
import { Store } from './store.ts';

/** Shares rooms through Redis. It keeps this relay a member, and joins anew whenever that ends. */
export class Cluster implements RoomSharing, ResultStore {
  private readonly address: RedisAddress;
  private readonly relay: Relay;
  private readonly backend: Backend;
  private readonly monitor: Monitor;
  private readonly retry: RedisRetry;
  private membership: Membership | undefined;
  private hasLeft = false;

  private constructor(address: RedisAddress, relay: Relay, backend: Backend, monitor: Monitor) {
    this.backend = backend;
    this.address = address;
    this.relay = relay;
    this.monitor = monitor;
    this.retry = new RedisRetry(monitor.log);
  }

  static async join(
    address: RedisAddress,
    relay: Relay,
    backend: Backend,
    monitor: Monitor,
  ): Promise<Cluster> {
    const cluster = new Cluster(address, relay, backend, monitor);
    await cluster.becomeMember().catch((error: unknown) => {
      throw new StartError(
        `Cannot use Redis at ${new URL(address.url).host} (${redisCause(error)}). Check REDIS_URL.`,
      );
    });
    return cluster;
  }

  get isAvailable(): boolean {
    return this.membership !== undefined;
  }

  get publicRooms(): readonly PublicRoom[] {
    return this.membership?.publicRooms ?? [];
  }

  async connect(peer: Peer, hello: Hello, isPassedOn = false): Promise<Connection | undefined> {
    const connection = await this.membership?.route(peer, hello, isPassedOn);
    if (connection) return connection;
    // Whoever is in a match keeps dialling until it can go on, and so does whoever met a relay on its way out.
    if (!hello.resume && !this.hasLeft) throw new Refusal('RELAY_UNAVAILABLE');
    peer.close();
    return undefined;
  }

  /** As last stored, whoever owns the room. */
  async seatsOf(code: string): Promise<readonly SavedSeat[] | undefined> {
    return this.membership?.seatsOf(code);
  }

  storeFrame(room: Room, frame: Frame, bytes: Uint8Array, publish: () => void): void {
    this.membership?.storeFrame(room, frame, bytes, publish);
  }

  storePause(room: Room): void {
    this.membership?.storePause(room);
  }

  observe(event: RelayEvent): void {
    this.membership?.observe(event);
  }

  keepResult(result: Result): void {
    this.membership?.keepResult(result);
  }

  forgetResult(id: string): void {
    this.membership?.forgetResult(id);
  }

  async leave(): Promise<void> {
    const { membership } = this;
    this.hasLeft = true;
    this.membership = undefined;
    await membership?.end();
  }

  private async becomeMember(): Promise<void> {
    const store = new Store(this.address);
    try {
      await store.open(listingOf(store.nodeId, this.relay, this.backend));
    } catch (error) {
      void store.close();
      throw error;
    }
    if (this.hasLeft) return store.close();
    this.membership = new Membership(store, this.relay, this.backend, {
      accept: (peer) => new RoutedConnection(peer, this.monitor, (hello) => this.connect(peer, hello, true)),
      onDamagedRoom: (cause) =>
        this.monitor.log.error({ reason: (cause as Error).name }, 'stored room damaged'),
      onFailure: (cause) => {
        this.membership = undefined;
        this.rejoinAfter(cause);
      },
    });
    // Redis may have lost them while this relay was out.
    for (const result of this.backend.webhook?.waiting.values() ?? []) this.keepResult(result);
    this.retry.connected(performance.now());
    this.monitor.log.info({ nodeId: store.nodeId }, 'joined the cluster');
  }

  private rejoinAfter(cause: unknown): void {
    const rejoin = (): void => {
      if (!this.hasLeft) this.becomeMember().catch((error: unknown) => this.rejoinAfter(error));
    };
    if (!this.hasLeft) setTimeout(rejoin, this.retry.failed(cause, performance.now())).unref();
  }
}
