import { waitUntil } from '../wait-until.ts';
import type { Listing } from './listing.ts';
import { LEASE_MS } from './scripts.ts';
import type { Store } from './store.ts';

const RENEW_INTERVAL_MS = 250;
const CHORES_INTERVAL_MS = 1000;
/** Longer than a dead relay's lease and a code's reservation, so that nothing is left over. */
const REST_AFTER_MS = 6000;
/** A resting relay looks in this often, which also keeps its connections from being closed as idle. */
const LOOK_INTERVAL_MS = 60_000;
/** How long a client waits for resting relays to be listed again. */
const WAKING_MS = 250;

export interface LeaseHolder {
  listing(): Listing;
  /** Returns what to do with the answer to a renewal that is about to be asked for. */
  onRenewing(): (listings: readonly Listing[]) => void;
  doChores(): Promise<void>;
  fail(cause: unknown): void;
}

/**
 * Keeps a relay's lease. Hosted Redis is often paid by the command, so while no relay has any work, each rests:
 * it owns nothing, and lets its lease lapse. The first client to reach any of them wakes them all.
 */
export class Lease {
  /** Of every live relay, at the last renewal. */
  listings: readonly Listing[] = [];
  private readonly store: Store;
  private readonly holder: LeaseHolder;
  private readonly timers: NodeJS.Timeout[];
  private renewedMs = performance.now();
  private neededMs = performance.now();
  private isResting = false;
  private waking: Promise<void> | undefined;

  constructor(store: Store, holder: LeaseHolder) {
    this.store = store;
    this.holder = holder;
    this.timers = [
      setInterval(() => this.isResting || this.keep(), RENEW_INTERVAL_MS),
      setInterval(() => this.isResting || this.doChores().catch(holder.fail), CHORES_INTERVAL_MS),
      setInterval(() => this.isResting && this.lookIn().catch(holder.fail), LOOK_INTERVAL_MS),
    ];
    store.onWake = () => this.wake();
    // This relay may be about to adopt rooms, which the others must be there to inherit.
    store.wakeAll().catch(holder.fail);
  }

  /** Call before placing a client, so that every relay can be chosen. */
  async wakeAll(): Promise<void> {
    const mayOthersRest = this.isResting || this.isAllIdle;
    this.wake();
    if (mayOthersRest) this.waking ??= this.awaitOthers().finally(() => (this.waking = undefined));
    await this.waking;
  }

  keep(): void {
    if (performance.now() - this.renewedMs > LEASE_MS)
      this.holder.fail(new Error('The lease was not renewed in time.'));
    else this.renew().catch(this.holder.fail);
  }

  async renew(): Promise<readonly Listing[]> {
    const askedMs = performance.now();
    const onRenewed = this.holder.onRenewing();
    this.listings = await this.store.renew(this.holder.listing());
    this.renewedMs = askedMs;
    if (!this.isAllIdle) this.neededMs = performance.now();
    onRenewed(this.listings);
    return this.listings;
  }

  end(): void {
    for (const timer of this.timers) clearInterval(timer);
  }

  private get isAllIdle(): boolean {
    return this.listings.every(({ isIdle }) => isIdle);
  }

  private wake(): void {
    this.neededMs = performance.now();
    if (this.isResting) this.retake().catch(this.holder.fail);
  }

  private async retake(): Promise<void> {
    this.isResting = false;
    this.renewedMs = performance.now();
    await Promise.all([this.store.takeLease(this.holder.listing()), this.renew()]);
  }

  private async awaitOthers(): Promise<void> {
    const relayCount = await this.store.wakeAll();
    await waitUntil(WAKING_MS, async () => (await this.renew()).length >= relayCount);
  }

  private async lookIn(): Promise<void> {
    await this.retake();
    await this.doChores();
  }

  private async doChores(): Promise<void> {
    await this.holder.doChores();
    if (performance.now() - this.neededMs > REST_AFTER_MS && this.holder.listing().isIdle)
      this.isResting = true;
  }
}
