import { clamp } from '../math/integer.ts';
import { DelayMeter } from './delay-meter.ts';

/** Steering changes the speed by at most this, which is hard to see. */
const GENTLE_CHANGE = 0.2;
/** Steering aims to close a gap in about this time. */
const STEERING_MS = 300;
/** Playback slows down once the next frame's lateness has used this share of the buffer. */
const OVERDUE_SHARE = 0.4;
const FAST_FORWARD_SPEED = 4;
/** Steering takes over again well before the gap is closed, because one stall often brings another. */
const FAST_FORWARD_FROM_MS = 750;
const FAST_FORWARD_UNTIL_MS = 400;
/** Further behind than this, the frames in between are simulated but not shown. */
const LEAP_FROM_MS = 3000;
const BUFFER_REVIEW_MS = 1000;

/** Decides which fractional frame each draw shows. It knows only when frames arrived. */
export class Pacer {
  /** Playback speed at the last draw; 1 is real time. */
  speed = 1;
  private readonly frameMs: number;
  private readonly meter: DelayMeter;
  private playhead: number;
  private newestFrame: number;
  private lastDrawMs: number | undefined;
  /** How long a frame that comes without jitter waits before the playhead needs it. */
  private bufferMs = 0;
  private nextReviewMs = -Infinity;
  private isFastForwarding = false;

  constructor(frameMs: number, startFrame: number) {
    this.frameMs = frameMs;
    this.meter = new DelayMeter(frameMs);
    this.playhead = this.newestFrame = startFrame;
  }

  get jitterMs(): number {
    return this.meter.jitterMs;
  }

  /** Frames up to `frame` are now in hand. */
  onFrame(frame: number, nowMs: number): void {
    if (frame <= this.newestFrame) return;
    this.newestFrame = frame;
    this.meter.add(frame, nowMs);
  }

  /** The playhead for a draw. It never goes back, and never passes the newest frame. */
  advance(nowMs: number): number {
    const { frameMs, newestFrame, playhead } = this;
    const { floorMs } = this.meter;
    const elapsedMs = Math.max(0, nowMs - (this.lastDrawMs ?? nowMs));
    this.lastDrawMs = nowMs;
    if (floorMs === undefined) return playhead;
    if (nowMs >= this.nextReviewMs) {
      this.bufferMs = this.meter.bestBufferMs();
      this.nextReviewMs = nowMs + BUFFER_REVIEW_MS;
    }
    if (newestFrame - playhead > Math.round(LEAP_FROM_MS / frameMs)) {
      this.playhead = newestFrame - 1 - this.bufferMs / frameMs;
      this.speed = 1;
    } else if (elapsedMs > 0) {
      this.playhead = Math.min(newestFrame, playhead + this.stepMs(nowMs - floorMs, elapsedMs) / frameMs);
      this.speed = ((this.playhead - playhead) * frameMs) / elapsedMs;
    }
    return this.playhead;
  }

  /** Moves the playhead forward without a draw: after a state is loaded, or while the tab is hidden. */
  jumpTo(frame: number): void {
    this.playhead = Math.max(this.playhead, frame);
    this.newestFrame = Math.max(this.newestFrame, frame);
    this.lastDrawMs = undefined;
  }

  /** How much match time this draw plays. `dueMs` is the match time that a network without jitter has delivered. */
  private stepMs(dueMs: number, elapsedMs: number): number {
    const { frameMs, bufferMs } = this;
    const newestMs = this.newestFrame * frameMs;
    const atRealTimeMs = this.playhead * frameMs + elapsedMs;
    // Moving toward a frame needs that frame, so the target trails by a whole frame as well as the buffer.
    const gapMs = dueMs - frameMs - bufferMs - atRealTimeMs;

    const playableGapMs = Math.min(gapMs, newestMs - atRealTimeMs);
    this.isFastForwarding =
      playableGapMs > (this.isFastForwarding ? FAST_FORWARD_UNTIL_MS : FAST_FORWARD_FROM_MS);
    if (this.isFastForwarding) {
      // A display that can show every frame and still catch up does so.
      const limitMs = elapsedMs * 1.5 <= frameMs ? frameMs : elapsedMs + playableGapMs;
      return Math.min(elapsedMs * FAST_FORWARD_SPEED, limitMs);
    }

    const isOverdue = dueMs - (newestMs + frameMs) > bufferMs * OVERDUE_SHARE;
    const change = isOverdue ? -GENTLE_CHANGE : gapMs / Math.max(STEERING_MS, elapsedMs);
    return elapsedMs * (1 + clamp(change, -GENTLE_CHANGE, GENTLE_CHANGE));
  }
}
