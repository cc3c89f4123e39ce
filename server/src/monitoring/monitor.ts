import { Refusal } from '../../../shared/src/protocol/problems.ts';
import type { RelayEvent } from '../../../shared/src/relay/relay.ts';
import type { Logger } from 'pino';
import { type Census, Metrics } from './metrics.ts';
import { causeOf } from './store-cause.ts';

const LOG_INTERVAL_MS = 1000;

/** Turns what happens into log lines and metrics. A room is named by its match, as its code lets people in. */
export class Monitor {
  readonly log: Logger;
  readonly metrics: Metrics;
  private readonly loggedMs = new Map<string, number>();
  private hasWarnedOfProxy = false;

  constructor(log: Logger, census: Census) {
    this.log = log;
    this.metrics = new Metrics(census);
  }

  observe(event: RelayEvent): void {
    const { log, metrics } = this;
    if (event.type === 'refused') {
      const { code, cause } = event.refusal;
      if (code === 'RELAY_FAULT') log.error({ err: cause }, 'message failed');
      return this.countRefusal(code, event.address);
    }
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

  countRefusal(code: string, address: string | undefined): void {
    this.metrics.refusals.inc({ code });
    if (this.mayLog(code)) this.log.info({ code, address }, 'refused');
  }

  /** Counts what was thrown on a client's way in, and returns what to tell the client. */
  refusalFor(error: unknown, address: string | undefined): Refusal {
    if (!(error instanceof Refusal)) this.log.error({ err: error }, 'message failed');
    const refusal = error instanceof Refusal ? error : new Refusal('RELAY_FAULT');
    this.countRefusal(refusal.code, address);
    return refusal;
  }

  countHookFailure(hook: string, reason: string): void {
    this.metrics.hookFailures.inc({ hook });
    if (this.mayLog(hook)) this.log.error({ hook, reason }, 'hook failed');
  }

  countStoreFailure(cause: unknown): void {
    this.metrics.worldStoreFailures.inc();
    if (this.mayLog('worlds')) this.log.error({ reason: causeOf(cause) }, 'WORLD_STORE failed');
  }

  warnOfFullStore(usage: { worldCount: number; byteCount: number }): void {
    if (this.mayLog('full store'))
      this.log.warn(usage, 'new worlds are refused: see MAX_WORLDS and MAX_WORLDS_MB');
  }

  warnOfWorld(reason: string, matchId: string | undefined): void {
    if (this.mayLog('world')) this.log.error({ matchId, reason }, 'world cannot be opened');
  }

  warnOfKeys(cause: unknown): void {
    if (this.mayLog('keys'))
      this.log.error({ reason: String(cause) }, 'cannot get the keys at AUTH_JWKS_URL');
  }

  warnOfProxy(address: string): void {
    if (this.hasWarnedOfProxy) return;
    this.hasWarnedOfProxy = true;
    this.log.warn(
      { address },
      'players behind this proxy count as one address: if it is yours, set TRUSTED_PROXIES, and have it send X-Forwarded-For',
    );
  }

  /** Anyone can cause these, so each kind gets at most a line a second. */
  private mayLog(kind: string): boolean {
    const nowMs = performance.now();
    if (nowMs - (this.loggedMs.get(kind) ?? -Infinity) < LOG_INTERVAL_MS) return false;
    this.loggedMs.set(kind, nowMs);
    return true;
  }
}
