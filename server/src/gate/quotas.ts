import { Refusal } from '@lockstep-arena/shared/protocol/problems.ts';
import { Allowance } from '@lockstep-arena/shared/relay/allowance.ts';
import type { Settings } from '../settings.ts';

const MINUTE_MS = 60_000;

interface Usage {
  connectionCount: number;
  readonly joins: Allowance;
  readonly signIns: Allowance;
  readonly newRooms: Allowance;
}

/** What each address, and all of them together, may use. */
export class Quotas {
  connectionCount = 0;
  private readonly settings: Settings;
  private readonly usages = new Map<string | undefined, Usage>();
  private sweptMs = 0;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  connectionRefusal(address: string): Refusal | undefined {
    const { MAX_CONNECTIONS, MAX_CONNECTIONS_PER_ADDRESS } = this.settings;
    if (this.connectionCount >= MAX_CONNECTIONS) return new Refusal('RELAY_FULL');
    const isOver = (this.usages.get(address)?.connectionCount ?? 0) >= MAX_CONNECTIONS_PER_ADDRESS;
    return isOver ? new Refusal('TOO_MANY_CONNECTIONS') : undefined;
  }

  /** Returns what to call when the connection closes. */
  countConnection(address: string, nowMs: number): () => void {
    const usage = this.usageOf(address, nowMs);
    usage.connectionCount++;
    this.connectionCount++;
    return () => {
      usage.connectionCount--;
      this.connectionCount--;
    };
  }

  /** Throws a Refusal past the limit. */
  countJoin(address: string | undefined, nowMs: number): void {
    if (!this.usageOf(address, nowMs).joins.take(nowMs)) throw new Refusal('TOO_MANY_JOINS');
  }

  /** Counted apart from joins, as it comes first, and a refused one costs the backend as much. */
  countSignIn(address: string | undefined, nowMs: number): void {
    if (!this.usageOf(address, nowMs).signIns.take(nowMs)) throw new Refusal('TOO_MANY_JOINS');
  }

  /** Throws a Refusal past either limit. */
  countNewRoom(address: string | undefined, roomCount: number, nowMs: number): void {
    if (roomCount >= this.settings.MAX_ROOMS) throw new Refusal('RELAY_FULL');
    if (!this.usageOf(address, nowMs).newRooms.take(nowMs)) throw new Refusal('TOO_MANY_NEW_ROOMS');
  }

  private usageOf(address: string | undefined, nowMs: number): Usage {
    if (nowMs - this.sweptMs > MINUTE_MS) this.forgetIdleAddresses(nowMs);
    const usage = this.usages.get(address) ?? {
      connectionCount: 0,
      joins: new Allowance(this.settings.MAX_JOINS_PER_MINUTE, MINUTE_MS),
      signIns: new Allowance(this.settings.MAX_JOINS_PER_MINUTE, MINUTE_MS),
      newRooms: new Allowance(this.settings.MAX_NEW_ROOMS_PER_MINUTE, MINUTE_MS),
    };
    this.usages.set(address, usage);
    return usage;
  }

  private forgetIdleAddresses(nowMs: number): void {
    this.sweptMs = nowMs;
    for (const [address, { connectionCount, joins, signIns }] of this.usages) {
      if (connectionCount === 0 && joins.isRested(nowMs) && signIns.isRested(nowMs))
        this.usages.delete(address);
    }
  }
}
