import {
  MAX_CHECKSUMS_PER_MESSAGE,
  type ChecksumsMessage,
  STALE_INPUT_SECONDS,
  type StatusMessage,
} from '../protocol/messages.ts';
import type { Playback } from './playback.ts';

/** One slow answer is only a stall. */
const SLOW_ANSWERS = 3;
/** Just short of a second, so that a frame that comes a little early still prompts a report. */
export const REPORT_INTERVAL_MS = 980;
/** An answer comes each second, give or take a frame and some jitter. */
const OVERDUE_MS = 1300;

/** Sends checksums once a second, and times the answers. Arriving frames prompt it, so a hidden tab does too. */
export class Reporter {
  roundTripMs = 0;
  /** How late the next answer is. It climbs for as long as the connection is dead. */
  overdueMs = 0;
  /** Everyone's, by seat. Empty once they are out of date. */
  roundTripsMs: readonly number[] = [];
  /** The newest frame on which this client's checksum was found to agree. */
  verifiedFrame = 0;
  private reportedFrame = 0;
  private dueMs = -Infinity;
  private sentTimesMs: number[] = [];
  private slowAnswersInARow = 0;
  private answeredMs = Infinity;

  get isNetworkTooSlow(): boolean {
    return this.slowAnswersInARow >= SLOW_ANSWERS;
  }

  /** On a new connection, what was not yet verified is reported again. */
  restart(): void {
    this.sentTimesMs = [];
    this.reportedFrame = this.verifiedFrame;
    this.dueMs = -Infinity;
  }

  /** A loaded state is the referee's own, and what came before it no longer matters. */
  trust(frame: number): void {
    this.verifiedFrame = this.reportedFrame = frame;
    this.slowAnswersInARow = 0;
  }

  poll(nowMs: number): void {
    const silentMs = nowMs - this.answeredMs;
    this.overdueMs = silentMs > OVERDUE_MS ? silentMs - REPORT_INTERVAL_MS : 0;
    if (this.overdueMs > REPORT_INTERVAL_MS) this.roundTripsMs = [];
  }

  reportIfDue(playback: Playback, nowMs: number): ChecksumsMessage | undefined {
    if (nowMs < this.dueMs) return undefined;
    this.dueMs = nowMs + REPORT_INTERVAL_MS;
    this.sentTimesMs.push(nowMs);
    const firstFrame = Math.max(this.reportedFrame, playback.frame - MAX_CHECKSUMS_PER_MESSAGE) + 1;
    const checksums: number[] = [];
    for (let frame = firstFrame; frame <= playback.frame; frame++)
      checksums.push(playback.checksumAt(frame) ?? 0);
    this.reportedFrame = playback.frame;
    return { type: 'checksums', roundTripMs: Math.round(this.roundTripMs), firstFrame, checksums };
  }

  onStatus({ verifiedFrame, roundTripsMs }: StatusMessage, nowMs: number): void {
    this.roundTripMs = nowMs - (this.sentTimesMs.shift() ?? nowMs);
    this.slowAnswersInARow = this.roundTripMs > STALE_INPUT_SECONDS * 1000 ? this.slowAnswersInARow + 1 : 0;
    this.roundTripsMs = roundTripsMs;
    this.answeredMs = nowMs;
    this.overdueMs = 0;
    this.verifiedFrame = Math.max(this.verifiedFrame, verifiedFrame);
  }
}
