// Posts results as https://www.standardwebhooks.com/ describes.
import PQueue from 'p-queue';
import type { Logger } from 'pino';
import { Webhook as Signer } from 'standardwebhooks';
import type { Monitor } from '../monitoring/monitor.ts';
import type { Report } from './hook-types.ts';

const DAY_MS = 86_400_000;
const HTTP_GONE = 410;
const OVERLOADED = [429, 502, 503, 504];
const GONE_REASON = 'The receiver answered 410, so nothing is posted until the relay restarts.';

const WEBHOOK_LIMITS = {
  timeoutMs: 15_000,
  /** It doubles with each failure, up to the longest. */
  firstRetryMs: 5000,
  longestRetryMs: 3_600_000,
  /** From the result's timestamp, so a takeover does not start it again. */
  giveUpMs: 3 * DAY_MS,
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

/** The header has seconds or a date. 0 if there is none, and at most a day. */
function readRetryAfter(text: string | null): number {
  const waitMs = /^\d+$/.test(text ?? '') ? Number(text) * 1000 : Date.parse(text ?? '') - Date.now();
  return waitMs > 0 ? Math.min(waitMs, DAY_MS) : 0;
}

/** Delivers each result at least once, unless the receiver fails for longer than the limit. */
export class Webhook {
  /** By id. */
  readonly waiting = new Map<string, Delivery>();
  private readonly options: Required<WebhookOptions>;
  private readonly monitor: Monitor;
  private readonly signer: Signer;
  /** The posts that are due, or under way. */
  private readonly posts: PQueue;
  /** What a killed relay leaves of its results, so it is written at every level but `silent`. */
  private readonly journal: Logger;
  /** Nothing is posted meanwhile. */
  private pause: { timer: NodeJS.Timeout; endMs: number; isAskedFor: boolean } | undefined;
  private isGone = false;
  private isClosed = false;

  constructor(options: WebhookOptions, monitor: Monitor) {
    this.options = { ...WEBHOOK_LIMITS, ...options };
    this.monitor = monitor;
    this.signer = new Signer(options.key, { format: 'raw' });
    this.posts = new PQueue({ concurrency: this.options.maxAtOnce });
    this.journal = monitor.log.child({}, { level: monitor.log.level === 'silent' ? 'silent' : 'info' });
  }

  get isIdle(): boolean {
    return this.posts.pending === 0;
  }

  add(result: Result): void {
    if (this.waiting.has(result.id)) return;
    const delivery = { ...result, failureCount: 0 };
    if (this.isGone) return this.giveUp(delivery, GONE_REASON);
    if (this.waiting.size >= this.options.maxWaiting) return this.giveUp(delivery, 'Too many are waiting.');
    this.journal.info({ result: JSON.parse(result.body) }, 'result to deliver');
    this.waiting.set(result.id, delivery);
    this.enqueue(delivery);
  }

  /** Tries at once all that wait for a retry, unless the receiver has asked for time. */
  hurry(): void {
    if (!this.pause?.isAskedFor) this.resume();
    for (const delivery of this.waiting.values()) if (delivery.timer) this.enqueue(delivery);
  }

  /** Returns the results that were not delivered. An answer that comes later is not heard. */
  close(): Result[] {
    this.isClosed = true;
    clearTimeout(this.pause?.timer);
    this.posts.clear();
    for (const { timer } of this.waiting.values()) clearTimeout(timer);
    return [...this.waiting.values()];
  }

  /** The log gets the whole result, so that it can still be entered by hand. */
  giveUp({ id, body }: Result, reason: string): void {
    this.monitor.metrics.results.inc({ outcome: 'lost' });
    this.journal.error({ reason, result: JSON.parse(body) }, 'result not delivered');
    this.settle(id);
  }

  private enqueue(delivery: Delivery): void {
    clearTimeout(delivery.timer);
    delivery.timer = undefined;
    if (!this.isClosed) void this.posts.add(() => this.attempt(delivery));
  }

  private async attempt(delivery: Delivery): Promise<void> {
    try {
      const response = await this.post(delivery);
      if (!this.isClosed) this.takeAnswer(delivery, response);
    } catch (error) {
      const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
      if (!this.isClosed) this.retry(delivery, cause?.code ?? message);
    }
  }

  private async post({ id, body }: Result): Promise<Response> {
    const { url, timeoutMs } = this.options;
    const now = new Date();
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': this.signer.sign(id, now, body),
    };
    const signal = AbortSignal.timeout(timeoutMs);
    const response = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'manual' });
    await response.body?.cancel();
    return response;
  }

  private takeAnswer(delivery: Delivery, { ok, status, headers }: Response): void {
    if (ok) {
      this.posts.concurrency = this.options.maxAtOnce;
      this.monitor.metrics.results.inc({ outcome: 'delivered' });
      this.journal.info({ id: delivery.id }, 'result delivered');
      return this.settle(delivery.id);
    }
    if (status === HTTP_GONE) return this.switchOff();
    const askedMs = readRetryAfter(headers.get('retry-after'));
    if (askedMs > 0 || OVERLOADED.includes(status)) this.slowDown(askedMs);
    throw new Error(`The answer was ${status}.`);
  }

  private switchOff(): void {
    this.isGone = true;
    for (const delivery of this.close()) this.giveUp(delivery, GONE_REASON);
  }

  /** Posts nothing for a while, and then one at a time until one succeeds. */
  private slowDown(askedMs: number): void {
    const waitMs = askedMs || this.options.firstRetryMs;
    const endMs = performance.now() + waitMs;
    this.posts.pause();
    this.posts.concurrency = 1;
    if (this.pause && this.pause.endMs >= endMs) return;
    clearTimeout(this.pause?.timer);
    const isAskedFor = askedMs > 0 || (this.pause?.isAskedFor ?? false);
    this.pause = { timer: setTimeout(() => this.resume(), waitMs), endMs, isAskedFor };
  }

  private resume(): void {
    clearTimeout(this.pause?.timer);
    this.pause = undefined;
    this.posts.start();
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
