import type { RelayEvent } from '@lockstep-arena/shared/relay/relay.ts';
import type { Logger } from 'pino';
import { type Census, Metrics } from './metrics.ts';

const REFUSAL_LOG_INTERVAL_MS = 1000;

/** Turns what happens into log lines and metrics. A room is named by its match, as its code lets people in. */
export class Monitor {
  readonly log: Logger;
  readonly metrics: Metrics;
  private readonly refusalLoggedMs = new Map<string, number>();

  constructor(log: Logger, census: Census) {
    this.log = log;
    this.metrics = new Metrics(census);
  }

  observe(event: RelayEvent): void {
    const { log, metrics } = this;
    if (event.type === 'refused') return this.countRefusal(event.refusal.code, event.address);
    const { matchId, gameId } = event.room.options.header;
    const about = { matchId, game: gameId, frame: event.room.log.newestFrame };
    if (event.type === 'desync') {
      metrics.desyncs.inc();
      log.warn({ ...about, frame: event.frame, seat: event.seat }, 'desync');
    } else if (event.type === 'threw') {
      metrics.rulesFailures.inc();
      log.error({ ...about, reason: event.message, stack: event.stack }, 'rules failed');
    } else if (event.type === 'referee-lost') {
      metrics.refereesLost.inc();
      log.error(about, 'referee too far behind, so the room goes on without one');
    } else {
      if (event.type === 'restored') metrics.takeovers.inc();
      log.info(about, `room ${event.type}`);
    }
  }

  /** Anyone can cause refusals, so each kind gets at most a line a second. */
  countRefusal(code: string, address: string | undefined): void {
    this.metrics.refusals.inc({ code });
    const nowMs = performance.now();
    if (nowMs - (this.refusalLoggedMs.get(code) ?? -Infinity) < REFUSAL_LOG_INTERVAL_MS) return;
    this.refusalLoggedMs.set(code, nowMs);
    this.log.info({ code, address }, 'refused');
  }
}
