import type { Logger } from 'pino';
import { redisCause } from './redis-causes.ts';

const FIRST_WAIT_MS = 250;
/** Rooms outlive their owner by 65 s, so a Redis that is back within a minute must be found in time. */
const LONGEST_WAIT_MS = 4000;
/** A connection that fails sooner than this belongs to the same outage. */
const STEADY_MS = 10_000;

/** Spaces out the tries to reach Redis during an outage, and logs each of its causes once. */
export class RedisRetry {
  private readonly log: Pick<Logger, 'error'>;
  private readonly loggedCauses = new Set<string>();
  private failures = 0;
  private connectedMs = Infinity;

  constructor(log: Pick<Logger, 'error'>) {
    this.log = log;
  }

  connected(nowMs: number): void {
    this.connectedMs = nowMs;
  }

  /** Returns how many milliseconds to wait before the next try. */
  failed(error: unknown, nowMs: number): number {
    const wasConnected = this.connectedMs !== Infinity;
    if (nowMs - this.connectedMs >= STEADY_MS) {
      this.failures = 0;
      this.loggedCauses.clear();
    }
    this.connectedMs = Infinity;
    const reason = redisCause(error);
    if (wasConnected) this.log.error({ reason }, 'left the cluster');
    else if (!this.loggedCauses.has(reason)) this.log.error({ reason }, 'cannot rejoin the cluster');
    this.loggedCauses.add(reason);
    this.failures++;
    return this.failures === 1 ? 0 : Math.min(FIRST_WAIT_MS * 2 ** (this.failures - 2), LONGEST_WAIT_MS);
  }
}
