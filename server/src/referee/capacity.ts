import { Refusal } from '../../../shared/src/protocol/problems.ts';
import type { RelayEvent } from '../../../shared/src/relay/relay.ts';
import type { Room } from '../../../shared/src/relay/room.ts';
import type { RoomHeader } from '../../../shared/src/relay/saved-room.ts';
import { Account, Estimates, kindOfRoom } from './account.ts';
import type { Charge } from './meter.ts';
import { type Cost, dearestOverShare, findShortage, FULL_SHARE, type Resource, total } from './shares.ts';

/** How often `check` should be called for each referee. */
export const CHECK_INTERVAL_MS = 3000;
/** A referee that runs short is brought down to this share of its limit, which is under where new rooms stop. */
const RELIEVED_SHARE = 0.8;
/** A referee is short of time if it would need this long to catch up, and that has grown since the last check. */
const BEHIND_SECONDS = 2;

/** What holds rooms: a referee or, with none, the relay itself. */
export interface Holder {
  readonly roomIds: Iterable<number>;
  /** At work, since it started. */
  readonly busyMs: number;
}

export interface CapacityOptions {
  readonly maxRoomsPerPayer: number;
  /** Whether a room is refereed even while nobody is connected to it. */
  isAwaited(room: Room): boolean;
  /** Moves a room to another referee, if one would then be no fuller than `share`. */
  move(roomId: number, share: number): boolean;
  end(account: Account, lacking: Resource): void;
}

/** Keeps every room's account. By those it refuses new rooms, and relieves a referee that runs short. It has no clock. */
export class Capacity {
  private readonly options: CapacityOptions;
  /** By the room's id. */
  private readonly accounts = new Map<number, Account>();
  private readonly estimates = new Estimates();
  private readonly lastChecks = new WeakMap<Holder, { behindSeconds: number; busyMs: number }>();

  constructor(options: CapacityOptions) {
    this.options = options;
  }

  /** In the room where the referee is furthest behind, of those that wait for it. */
  get lagSeconds(): number {
    const refereed = [...this.accounts.values()].filter(({ isRefereed }) => isRefereed);
    return Math.max(0, ...refereed.map(({ room }) => room.refereeLagSeconds));
  }

  observe(event: RelayEvent): void {
    if (event.type === 'closed') this.accounts.delete(event.room.options.id);
    if (event.type === 'opened' || event.type === 'restored')
      this.accounts.set(
        event.room.options.id,
        new Account(event.room, this.estimates, this.options.isAwaited),
      );
  }

  costOf(roomIds: Iterable<number> = this.accounts.keys()): Cost {
    const accounts = this.accountsOf(roomIds);
    return { cores: total(accounts, 'cores'), bytes: total(accounts, 'bytes') };
  }

  /** Why such a room cannot open, if it cannot. `limit` is that of all the referees. */
  findRefusal(header: RoomHeader, limit: Cost): Refusal | undefined {
    const { payers } = header;
    const accounts = [...this.accounts.values()];
    const roomCountOf = (payer: string): number =>
      accounts.filter((each) => each.payers.includes(payer)).length;
    if (payers.some((payer) => roomCountOf(payer) >= this.options.maxRoomsPerPayer))
      return new Refusal('SHARE_USED');
    const code = findShortage(
      accounts,
      { payers, cost: this.estimates.of(kindOfRoom(header)), isRefereed: true },
      limit,
    );
    return code && new Refusal(code);
  }

  /** Memory cannot wait for the next check. */
  charge(charges: readonly Charge[], holder: Holder, limit: Cost): void {
    for (const charge of charges) this.accounts.get(charge.roomId)?.charge(charge);
    if (charges.some(({ bytes }) => bytes !== undefined)) this.checkMemory(holder, limit);
  }

  check(holder: Holder, limit: Cost): void {
    this.checkMemory(holder, limit);
    this.checkTime(holder, limit);
  }

  end(roomId: number, lacking: Resource): void {
    for (const account of this.accountsOf([roomId])) this.options.end(account, lacking);
  }

  private checkMemory({ roomIds }: Holder, limit: Cost): void {
    const accounts = this.accountsOf(roomIds);
    if (total(accounts, 'bytes') > limit.bytes) this.relieve(accounts, 'bytes', limit);
  }

  /** Being behind for a while harms nobody, so only a full referee that is at work and still losing ground is relieved. */
  private checkTime(holder: Holder, limit: Cost): void {
    const { roomIds, busyMs } = holder;
    const accounts = this.accountsOf(roomIds).filter(({ isRefereed }) => isRefereed);
    const owedSeconds = accounts.reduce(
      (sum, { room, cost }) => sum + room.refereeLagSeconds * cost.cores,
      0,
    );
    const behindSeconds = owedSeconds / limit.cores;
    const last = this.lastChecks.get(holder);
    this.lastChecks.set(holder, { behindSeconds, busyMs });
    if (!last || busyMs - last.busyMs < CHECK_INTERVAL_MS / 2) return;
    if (total(accounts, 'cores') <= limit.cores * FULL_SHARE) return;
    if (last.behindSeconds > BEHIND_SECONDS && behindSeconds > last.behindSeconds)
      this.relieve(accounts, 'cores', limit);
  }

  private relieve(accounts: readonly Account[], resource: Resource, limit: Cost): void {
    const { move, end } = this.options;
    for (const account of dearestOverShare(accounts, resource, limit[resource] * RELIEVED_SHARE))
      if (!move(account.room.options.id, RELIEVED_SHARE)) end(account, resource);
  }

  private accountsOf(roomIds: Iterable<number>): Account[] {
    return [...roomIds].flatMap((id) => this.accounts.get(id) ?? []);
  }
}
