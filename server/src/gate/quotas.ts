import { Refusal } from '../../../shared/src/protocol/problems.ts';
import { Allowance } from '../../../shared/src/relay/allowance.ts';
import type { Settings } from '../config/settings.ts';

const MINUTE_MS = 60_000;
/** Past a limit, the holder of a seat still gets in: this often, and up to this many times the connections. */
const RETURNS = { perMinute: 30, connectionFactor: 2 };
const DAY_MS = 86_400_000;
/** Each is held in memory until it has been opened. */
const UPLOADS_AT_ONCE = { fromAddress: 2, inAll: 8 };

interface Usage {
  connectionCount: number;
  uploadCount: number;
  readonly joins: Allowance;
  readonly newRooms: Allowance;
  readonly newWorlds: Allowance;
  readonly uploads: Allowance;
}

/** What each address, and all of them together, may use. */
export class Quotas {
  /** Of the clients that have said hello. */
  connectionCount = 0;
  private readonly settings: Settings;
  private readonly usages = new Map<string | undefined, Usage>();
  /** By the seat's token. */
  private readonly returns = new Map<string, Allowance>();
  private uploadCount = 0;
  private sweptMs = 0;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  /** Counts a hello, and its connection until `leave`. Past a limit it counts nothing, and says why. */
  enter(address: string | undefined, nowMs: number): Refusal | undefined {
    const usage = this.usageOf(address, nowMs);
    const refusal = this.crowdingOf(usage, 1);
    if (refusal) return refusal;
    if (!usage.joins.take(nowMs)) return new Refusal('TOO_MANY_JOINS');
    this.countConnections(usage, 1);
    return undefined;
  }

  /** A second chance, for a client that `enter` refused though it holds a seat. */
  reenter(address: string | undefined, token: string, nowMs: number): boolean {
    const usage = this.usageOf(address, nowMs);
    const returns = this.returns.get(token) ?? new Allowance(RETURNS.perMinute, MINUTE_MS);
    this.returns.set(token, returns);
    if (this.crowdingOf(usage, RETURNS.connectionFactor) || !returns.take(nowMs)) return false;
    this.countConnections(usage, 1);
    return true;
  }

  leave(address: string | undefined, nowMs: number): void {
    this.countConnections(this.usageOf(address, nowMs), -1);
  }

  /** Throws a Refusal past either limit. */
  countNewRoom(address: string | undefined, roomCount: number, nowMs: number): void {
    if (roomCount >= this.settings.MAX_ROOMS) throw new Refusal('RELAY_FULL');
    if (!this.usageOf(address, nowMs).newRooms.take(nowMs)) throw new Refusal('TOO_MANY_NEW_ROOMS');
  }

  /** Throws a Refusal past the limit. */
  countNewWorld(address: string | undefined, nowMs: number): void {
    if (!this.usageOf(address, nowMs).newWorlds.take(nowMs))
      throw new Refusal('TOO_MANY_WORLDS', 'Your network has made all that it may for today.');
  }

  /** Throws a Refusal past any limit. Call what it returns once the save is done with. */
  countUpload(address: string | undefined, byteCount: number, nowMs: number): () => void {
    const { MAX_UPLOAD_BYTES } = this.settings;
    if (byteCount > MAX_UPLOAD_BYTES) throw new Refusal('SAVE_TOO_BIG', `(> ${MAX_UPLOAD_BYTES / 1e6} MB)`);
    const usage = this.usageOf(address, nowMs);
    const isCrowded =
      usage.uploadCount >= UPLOADS_AT_ONCE.fromAddress || this.uploadCount >= UPLOADS_AT_ONCE.inAll;
    if (isCrowded || !usage.uploads.take(nowMs)) throw new Refusal('TOO_MANY_UPLOADS');
    const count = (change: number): void => {
      usage.uploadCount += change;
      this.uploadCount += change;
    };
    count(1);
    return () => count(-1);
  }

  private crowdingOf({ connectionCount }: Usage, factor: number): Refusal | undefined {
    const { MAX_CONNECTIONS, MAX_CONNECTIONS_PER_ADDRESS } = this.settings;
    if (this.connectionCount >= MAX_CONNECTIONS * factor) return new Refusal('RELAY_FULL');
    if (connectionCount >= MAX_CONNECTIONS_PER_ADDRESS * factor) return new Refusal('TOO_MANY_CONNECTIONS');
    return undefined;
  }

  private countConnections(usage: Usage, change: number): void {
    usage.connectionCount += change;
    this.connectionCount += change;
  }

  private usageOf(address: string | undefined, nowMs: number): Usage {
    if (nowMs - this.sweptMs > MINUTE_MS) this.forgetIdle(nowMs);
    const usage = this.usages.get(address) ?? {
      connectionCount: 0,
      uploadCount: 0,
      joins: new Allowance(this.settings.MAX_JOINS_PER_MINUTE, MINUTE_MS),
      newRooms: new Allowance(this.settings.MAX_NEW_ROOMS_PER_MINUTE, MINUTE_MS),
      newWorlds: new Allowance(this.settings.MAX_NEW_WORLDS_PER_DAY, DAY_MS),
      uploads: new Allowance(this.settings.MAX_UPLOADS_PER_MINUTE, MINUTE_MS),
    };
    this.usages.set(address, usage);
    return usage;
  }

  private forgetIdle(nowMs: number): void {
    this.sweptMs = nowMs;
    for (const [address, { connectionCount, joins, newRooms, newWorlds, uploads }] of this.usages)
      if (
        connectionCount === 0 &&
        [joins, newRooms, newWorlds, uploads].every((each) => each.isRested(nowMs))
      )
        this.usages.delete(address);
    for (const [token, returns] of this.returns) if (returns.isRested(nowMs)) this.returns.delete(token);
  }
}
