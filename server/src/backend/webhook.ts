// Posts results as https://www.standardwebhooks.com/ describes.
import { createHmac } from 'node:crypto';
import type { Monitor } from '../monitor.ts';
import type { Report } from './hook-types.ts';

const WEBHOOK_LIMITS = {
  timeoutMs: 10_000,
  /** It doubles with each failure, up to the longest. */
  firstRetryMs: 1000,
  longestRetryMs: 300_000,
  /** From the result's timestamp, so a takeover does not start it again. */
  giveUpMs: 3_600_000,
  maxAtOnce: 32,
  maxWaiting: 10_000,
};

export interface Result {
  readonly id: string;
  /** JSON, and the same bytes on every try. */
  readonly body: string;
}

export interface WebhookOptions extends Partial<typeof WEBHOOK_LIMITS> {
  readonly url: string;
  readonly key: Buffer;
  /** The result has been delivered, or given up. */
  onSettled(id: string): void;
}

interface Delivery extends Result {
  failureCount: number;
  timer?: NodeJS.Timeout;
}

export function resultOf(report: Report): Result {
  const body = JSON.stringify({ type: 'match.result', timestamp: new Date().toISOString(), data: report });
  return { id: report.id, body };
}

/** Delivers each result at least once, unless the receiver fails for longer than the limit. */
export class Webhook {
  /** By id. */
  readonly waiting = new Map<string, Delivery>();
  private readonly options: Required<WebhookOptions>;
  private readonly monitor: Monitor;
  private readonly due: Delivery[] = [];
  private readonly underWay = new Set<AbortController>();
  private isClosed = false;

  constructor(options: WebhookOptions, monitor: Monitor) {
    this.options = { ...WEBHOOK_LIMITS, ...options };
    this.monitor = monitor;
  }

  get isIdle(): boolean {
    return this.underWay.size === 0;
  }

  add(result: Result): void {
    if (this.waiting.has(result.id)) return;
    const delivery = { ...result, failureCount: 0 };
    if (this.waiting.size >= this.options.maxWaiting) return this.giveUp(delivery, 'Too many are waiting.');
    this.waiting.set(result.id, delivery);
    this.enqueue(delivery);
  }

  /** Tries at once all that wait for a retry. */
  hurry(): void {
    for (const delivery of this.waiting.values()) if (delivery.timer) this.enqueue(delivery);
  }

  /** Returns the results that were not delivered. */
  close(): Result[] {
    this.isClosed = true;
    for (const request of this.underWay) request.abort();
    for (const { timer } of this.waiting.values()) clearTimeout(timer);
    return [...this.waiting.values()];
  }

  /** The log gets the whole result, so that it can still be entered by hand. */
  giveUp({ id, body }: Result, reason: string): void {
    this.monitor.metrics.results.inc({ outcome: 'lost' });
    this.monitor.log.error({ reason, result: JSON.parse(body) }, 'result not delivered');
    this.settle(id);
  }

  private enqueue(delivery: Delivery): void {
    clearTimeout(delivery.timer);
    delivery.timer = undefined;
    this.due.push(delivery);
    this.sendDue();
  }

  private sendDue(): void {
    if (this.isClosed) return;
    for (const delivery of this.due.splice(0, this.options.maxAtOnce - this.underWay.size))
      void this.attempt(delivery);
  }

  private async attempt(delivery: Delivery): Promise<void> {
    const { timeoutMs } = this.options;
    const request = new AbortController();
    const timer = setTimeout(
      () => request.abort(new Error(`No answer in ${timeoutMs / 1000} s.`)),
      timeoutMs,
    );
    this.underWay.add(request);
    try {
      await this.post(delivery, request.signal);
      this.monitor.metrics.results.inc({ outcome: 'delivered' });
      this.settle(delivery.id);
    } catch (error) {
      const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
      if (!this.isClosed) this.retry(delivery, cause?.code ?? message);
    }
    clearTimeout(timer);
    this.underWay.delete(request);
    this.sendDue();
  }

  private async post({ id, body }: Result, signal: AbortSignal): Promise<void> {
    const { url, key } = this.options;
    const timestamp = String(Math.floor(Date.now() / 1000));
    const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,${signature}`,
    };
    const response = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'manual' });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`The answer was ${response.status}.`);
  }

  private retry(delivery: Delivery, reason: string): void {
    const { firstRetryMs, longestRetryMs, giveUpMs } = this.options;
    const ageMs = Date.now() - Date.parse(JSON.parse(delivery.body).timestamp);
    if (ageMs >= giveUpMs) return this.giveUp(delivery, reason);
    this.monitor.metrics.results.inc({ outcome: 'retried' });
    this.monitor.log.warn({ id: delivery.id, reason }, 'result will be retried');
    // Spread out, so that a receiver that has just come back does not get them all at once.
    const waitMs =
      Math.min(firstRetryMs * 2 ** delivery.failureCount++, longestRetryMs) * (1 - Math.random() / 5);
    delivery.timer = setTimeout(() => this.enqueue(delivery), Math.min(waitMs, giveUpMs - ageMs));
  }

  private settle(id: string): void {
    this.waiting.delete(id);
    this.options.onSettled(id);
  }
}
