import { ByteReader } from '../../../shared/src/protocol/bytes.ts';
import type { Hello } from '../../../shared/src/protocol/messages.ts';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import type { PublicRoom } from '../../../shared/src/protocol/public-rooms.ts';
import type { Peer } from '../../../shared/src/relay/peer.ts';
import type { Connection, Relay, RelayEvent } from '../../../shared/src/relay/relay.ts';
import type { Room } from '../../../shared/src/relay/room.ts';
import type { SavedSeat } from '../../../shared/src/relay/seat.ts';
import type { Frame } from '../../../shared/src/rules/frame.ts';
import type { Backend } from '../backend/backend.ts';
import type { Result } from '../backend/webhook.ts';
import { Lease } from './lease.ts';
import { chooseHeir, chooseNode, type Listing, listingOf, plays, rulesOf } from './listing.ts';
import type { Claim, Store } from './store.ts';
import { Tunnels } from './tunnels.ts';

/** A room is saved this often, and with every frame that changes its door, its seats or their counts of commands. */
const SAVE_SECONDS = 5;

export interface MembershipEvents {
  /** Takes a client that another relay has passed on. */
  accept(peer: Peer): Connection;
  onDamagedRoom(cause: unknown): void;
  onFailure(cause: unknown): void;
}

/**
 * One unbroken stay of a relay in the cluster. Whatever goes wrong with Redis ends it: the relay lets go
 * of every room and client, as if it had died, and there is no other way of recovering to get right.
 */
export class Membership {
  private readonly store: Store;
  /** When each paused room was last stored, by its own time. */
  private readonly keptTimes = new WeakMap<Room, number>();
  private readonly relay: Relay;
  private readonly backend: Backend;
  private readonly events: MembershipEvents;
  /** By the other relay's id. */
  private readonly tunnels = new Map<string, Tunnels>();
  private readonly lease: Lease;
  private isOver = false;

  constructor(store: Store, relay: Relay, backend: Backend, events: MembershipEvents) {
    this.backend = backend;
    this.store = store;
    this.relay = relay;
    this.events = events;
    store.onFailure = this.fail;
    store.onMessage = (message) => this.read(message);
    this.lease = new Lease(store, {
      listing: () => listingOf(store.nodeId, relay, backend),
      onRenewing: () => {
        // A relay that is first heard from meanwhile may be missing from the answer.
        const knownIds = [...this.tunnels.keys()];
        return (listings) => this.closeDeadTunnels(knownIds, listings);
      },
      doChores: () => this.adoptOrphans(),
      fail: this.fail,
    });
  }

  /** Those of the other relays whose game is in the version that this relay's page has. */
  get publicRooms(): PublicRoom[] {
    return this.lease.listings
      .filter(({ nodeId }) => nodeId !== this.store.nodeId)
      .flatMap((listing) =>
        listing.publicRooms.filter(({ gameId }) => plays(this.relay.options, rulesOf(listing, gameId))),
      );
  }

  /** Connects a client to the relay that should have it. Undefined if Redis failed meanwhile. */
  async route(peer: Peer, hello: Hello, isPassedOn: boolean): Promise<Connection | undefined> {
    const destination = await this.findNode(hello, isPassedOn).catch(this.fail);
    if (destination instanceof Refusal) throw destination;
    if (!destination || this.isOver) return undefined;
    return (destination === this.store.nodeId ? this.relay : this.tunnelsTo(destination)).connect(peer);
  }

  async seatsOf(code: string): Promise<readonly SavedSeat[] | undefined> {
    // Damaged seats are found, and their room removed, by whoever claims it.
    return this.store.seatsOf(code).catch(() => undefined);
  }

  storeFrame(room: Room, frame: Frame, bytes: Uint8Array, publish: () => void): void {
    const { header, match } = room.options;
    const isSaved =
      !this.store.hasStored(room.door.save()) ||
      room.seats.changedFrame === frame.number ||
      frame.number % (SAVE_SECONDS * match.game.framesPerSecond) === 1;
    this.store
      .append(header.code, frame.number, bytes, isSaved ? room.save() : undefined)
      .then((isStored) => (isStored ? publish() : this.relay.closeRoom(room)))
      .catch(this.fail);
  }

  /** Call as often as frames would have come. */
  storePause(room: Room): void {
    const { seats, door, game } = room;
    const isDue = seats.time - (this.keptTimes.get(room) ?? -Infinity) >= SAVE_SECONDS * game.framesPerSecond;
    if (!isDue && this.store.hasStored(door.save())) return;
    this.keptTimes.set(room, seats.time);
    this.store
      .keep(room.save())
      .then((isStored) => isStored || this.relay.closeRoom(room))
      .catch(this.fail);
  }

  keepResult(result: Result): void {
    this.store.keepResult(result).catch(this.fail);
  }

  forgetResult(id: string): void {
    this.store.forgetResult(id).catch(this.fail);
  }

  observe(event: RelayEvent): void {
    if (this.isOver) return;
    if (event.type === 'closed') this.store.remove(event.room.options.header.code).catch(this.fail);
    if (event.type !== 'opened') return;
    this.store
      .create(
        event.room.save(),
        rulesOf(this.relay.options, event.room.game.id),
        this.backend.listensTo(event.room),
      )
      .then((isCreated) => isCreated || this.relay.closeRoom(event.room))
      .catch(this.fail);
    if (event.room.options.publicKind !== undefined) this.lease.keep();
  }

  /** The rooms stay in Redis. Their players dial again, and whichever relay they reach takes over. */
  end(): Promise<void> {
    this.isOver = true;
    this.lease.end();
    return this.store.close(() => {
      for (const room of this.relay.rooms.values()) this.relay.closeRoom(room);
      for (const tunnels of this.tunnels.values()) tunnels.close();
    });
  }

  /** If no relay has the client's rules, it is this one, which says so. */
  private async findNode(hello: Hello, isPassedOn: boolean): Promise<string | Refusal> {
    const { store, relay, lease } = this;
    await lease.wakeAll();
    if (hello.roomCode !== undefined) return this.findOwner(hello.roomCode, hello, isPassedOn);
    return (isPassedOn ? undefined : chooseNode(await lease.renew(), hello, relay)) ?? store.nodeId;
  }

  private async findOwner(code: string, hello: Hello, isPassedOn: boolean): Promise<string | Refusal> {
    const { store, relay } = this;
    const stored = await store.rulesOf(code);
    const { listings } = this.lease;
    // A match that no relay can carry on makes way for a new one, of the game that the page chose.
    const kept = stored && listings.some((listing) => plays(listing, stored)) ? stored : undefined;
    const rules = rulesOf(hello, kept?.gameId ?? hello.gameId);
    const heir = chooseHeir(listings, rules);
    if (kept && !plays(hello, kept)) return new Refusal(heir ? 'OTHER_VERSION' : 'RULES_CHANGED');
    if (!plays(relay.options, rules))
      return heir && isPassedOn ? new Refusal('RELAY_UNAVAILABLE') : (heir ?? store).nodeId;
    const isSpared = !isPassedOn && relay.options.hasCapacity?.() === false && heir?.hasCapacity;
    // Asked even for a room that is here, which a relay that was paused may only believe to be its own.
    const claim = await store.claim(code, rules, isSpared ? heir.nodeId : store.nodeId);
    await this.restore(code, claim);
    return claim.ownerId;
  }

  private async restore(code: string, { readStored }: Claim): Promise<void> {
    try {
      if (readStored && !this.isOver) this.relay.restoreRoom(readStored(), performance.now());
    } catch (error) {
      // Left in place, it would fail again for each of its players on each try.
      this.events.onDamagedRoom(error);
      await this.store.remove(code);
    }
  }

  /** Takes on what a dead relay still owed the backend, without waiting for a player to come back. */
  private async adoptOrphans(): Promise<void> {
    const { store, relay, backend } = this;
    if (backend.webhook) for (const result of await store.adoptResults()) backend.webhook.add(result);
    if (!backend.hasListener) return;
    for (const { code, rules } of await store.findOrphans()) {
      if (this.isOver || relay.options.hasCapacity?.() === false) return;
      if (plays(relay.options, rules)) await this.restore(code, await store.claim(code, rules, store.nodeId));
    }
  }

  private closeDeadTunnels(knownIds: readonly string[], listings: readonly Listing[]): void {
    for (const id of knownIds) {
      if (listings.some(({ nodeId }) => nodeId === id)) continue;
      this.tunnels.get(id)?.close();
      this.tunnels.delete(id);
    }
  }

  private read(bytes: Uint8Array): void {
    if (this.isOver) return;
    try {
      const message = new ByteReader(bytes);
      this.tunnelsTo(message.text()).read(message, performance.now());
    } catch (error) {
      this.fail(error);
    }
  }

  private tunnelsTo(nodeId: string): Tunnels {
    const { store, events } = this;
    const tunnels =
      this.tunnels.get(nodeId) ??
      new Tunnels(store.nodeId, (message) => store.send(nodeId, message), events.accept);
    this.tunnels.set(nodeId, tunnels);
    return tunnels;
  }

  private readonly fail = (cause: unknown): undefined => {
    if (this.isOver) return;
    void this.end();
    this.events.onFailure(cause);
  };
}
