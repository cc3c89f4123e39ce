import { randomFillSync } from 'node:crypto';
import { Random } from '../../shared/src/math/random.ts';
import type { Hello } from '../../shared/src/protocol/messages.ts';
import { Refusal } from '../../shared/src/protocol/problems.ts';
import type { PublicRoom } from '../../shared/src/protocol/public-rooms.ts';
import type { Peer } from '../../shared/src/relay/peer.ts';
import {
  type Connection,
  DEFAULT_ROOM_LIMITS,
  Relay,
  type RelayEvent,
} from '../../shared/src/relay/relay.ts';
import type { Room } from '../../shared/src/relay/room.ts';
import type { Frame } from '../../shared/src/rules/frame.ts';
import type { Backend } from './backend/backend.ts';
import type { Quotas } from './gate/quotas.ts';
import type { Monitor } from './monitoring/monitor.ts';
import { Referees } from './referee/referees.ts';
import { describeRooms, openRooms, shortlist } from './room-list.ts';
import type { Rulebook } from './rulebook.ts';
import type { Settings } from './config/settings.ts';
import type { Timing } from './worlds/awake-world.ts';
import type { WorldStore } from './worlds/store.ts';
import { Waking } from './worlds/waking.ts';
import { Worlds } from './worlds/worlds.ts';

/** Shares a relay's rooms with other relays. With one relay, there is none. */
export interface RoomSharing {
  readonly isAvailable: boolean;
  /** Those of the other relays. */
  readonly publicRooms: readonly PublicRoom[];
  /** In place of the relay's own `connect`: it leads to whichever relay owns the room, or else hangs up. */
  connect(peer: Peer, hello: Hello): Promise<Connection | undefined>;
  /** Calls `publish` once the frame would outlive this relay, or never. */
  storeFrame(room: Room, frame: Frame, bytes: Uint8Array, publish: () => void): void;
  /** Keeps a paused room stored, though it has no frames. */
  storePause(room: Room): void;
  observe(event: RelayEvent): void;
  /** Gives up every room, for other relays to carry on. */
  leave(): Promise<void>;
}

/** Works on a relay's rooms from beside it. Only the dev server has one, and no client can reach it through the relay. */
export interface RelayTool {
  attach(relay: Relay, worldStore: WorldStore | undefined): void;
  keepsOpen(room: Room): boolean;
  /** Whether a lasting room must not fall asleep. */
  keepsAwake(room: Room): boolean;
  observe(event: RelayEvent): void;
}

export interface NodeContext {
  readonly settings: Settings;
  readonly rulebook: Rulebook;
  readonly quotas: Quotas;
  readonly monitor: Monitor;
  readonly backend: Backend;
  /** Undefined if no game lasts. */
  readonly worldStore: WorldStore | undefined;
  readonly timing: Timing | undefined;
  readonly tool: RelayTool | undefined;
}

/** A Relay at work: on the real clock, with its referees and the limits on entry. */
export class RelayNode {
  readonly relay: Relay;
  sharing: RoomSharing | undefined;
  isDraining = false;
  private readonly referees: Referees;
  private readonly backend: Backend;
  private readonly worlds: Worlds | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor({ settings, rulebook, quotas, monitor, backend, worldStore, timing, tool }: NodeContext) {
    const { metrics } = monitor;
    const script = rulebook.refereeWorker;
    const relay = (): Relay => this.relay;
    const referees = new Referees({ settings, script, backend, monitor, relay });
    const { pool, loader } = referees;
    const isClosing = (): boolean => this.isDraining;
    this.worlds =
      worldStore && new Worlds(worldStore, monitor, relay, timing, (room) => tool?.keepsAwake(room) ?? false);
    this.referees = referees;
    this.backend = backend;
    this.relay = new Relay({
      games: rulebook.games,
      fingerprints: rulebook.fingerprints,
      random: new Random(randomFillSync(new Int32Array(4))),
      askReferee: pool && ((request) => pool.ask(request)),
      chatMode: settings.CHAT,
      maxSpectators: settings.MAX_SPECTATORS,
      maxStateRequestsPerMinute: settings.MAX_STATE_REQUESTS_PER_MINUTE,
      maxLogBytes: settings.MAX_LOG_BYTES,
      // Well within the limit, so that a client that reads slowly is never taken for one that does not read.
      maxBurstBytes: Math.min(DEFAULT_ROOM_LIMITS.maxBurstBytes, settings.MAX_UNSENT_BYTES / 2),
      hasCapacity: () => this.relay.rooms.size < settings.MAX_ROOMS && referees.isSpare,
      findRoomRefusal: (header) =>
        this.relay.rooms.size >= settings.MAX_ROOMS
          ? new Refusal('RELAY_FULL')
          : referees.findRefusal(header),
      checkEntry: ({ address }, opensRoom, nowMs) => {
        if (opensRoom && this.isDraining) throw new Refusal('RELAY_CLOSING');
        if (opensRoom) quotas.countNewRoom(address, this.relay.rooms.size, nowMs);
      },
      loadStart: loader && ((game, file) => loader.load(game.id, file, 'uploaded')),
      countUpload: ({ address }, byteCount) => quotas.countUpload(address, byteCount, performance.now()),
      worlds:
        worldStore &&
        loader &&
        new Waking({ settings, store: worldStore, quotas, monitor, relay, loader, isClosing }),
      ...backend.policy,
      keepsOpen: (room) => backend.awaits(room) || (tool?.keepsOpen(room) ?? false),
      holdFrame: (room, { frame, bytes, dueMs }, publish) => {
        const publishAndTime = (): void => {
          publish();
          metrics.frameLateness.observe((performance.now() - dueMs) / 1000);
        };
        if (this.sharing) this.sharing.storeFrame(room, frame, bytes, publishAndTime);
        else publishAndTime();
      },
      holdPause: (room) => this.sharing?.storePause(room),
      observe: (event) => {
        monitor.observe(event);
        referees.capacity.observe(event);
        this.sharing?.observe(event);
        this.worlds?.observe(event);
        tool?.observe(event);
      },
    });
    tool?.attach(this.relay, worldStore);
    this.advance();
  }

  async connect(peer: Peer, hello: Hello): Promise<Connection | undefined> {
    return this.sharing ? this.sharing.connect(peer, hello) : this.relay.connect(peer);
  }

  publicRooms(): PublicRoom[] {
    const own = describeRooms(openRooms(this.relay));
    return shortlist([...own, ...(this.sharing?.publicRooms ?? [])]);
  }

  /** Hands every room over or, with nobody to take them, tells the players. */
  async close(): Promise<void> {
    this.isDraining = true;
    clearTimeout(this.timer);
    await this.backend.hearLastFrames([...this.relay.rooms.values()]);
    await this.worlds?.storeAll();
    const isStored = this.sharing?.isAvailable ?? false;
    await this.sharing?.leave();
    // A world's players keep dialling, and the next relay wakes it for them.
    for (const room of this.relay.rooms.values())
      this.relay.closeRoom(room, room.options.header.isLasting ? undefined : new Refusal('RELAY_CLOSING'));
    await Promise.all([this.referees.close(), this.worlds?.close()]);
    await this.backend.close(isStored);
  }

  private advance(): void {
    const nextMs = this.relay.advance(performance.now());
    this.timer = setTimeout(() => this.advance(), Math.max(1, Math.ceil(nextMs - performance.now())));
  }
}
