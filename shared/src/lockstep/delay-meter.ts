import { clamp } from '../math/integer.ts';

/** A delay that lasts this long is the network's own, and no longer jitter. */
const FLOOR_WINDOW_MS = 2000;
const HISTORY_MS = 30_000;
const BUFFER_STEP_MS = 2;
/** Slowing down for a late frame hides about this much of its lateness. */
const HIDDEN_LATENESS_MS = 8;
/** Added to the buffer while there are few arrivals to judge by. It shrinks as they come. */
const CAUTION_MS = 50;

/** In whole milliseconds. This code runs too seldom to be compiled well, so each fraction would be allocated. */
interface Arrival {
  readonly delayMs: number;
  /** How far it was above the floor. */
  jitterMs: number;
}

/**
 * The share of time frozen that a buffer must prevent, to be worth the lag that it adds:
 * 0.3% for 25 ms, 2% for 100 ms, 9% for 200 ms. So it covers steady jitter, but not a rare stall.
 */
function priceOf(bufferMs: number): number {
  return 0.012 * (bufferMs / 100) + 0.008 * (bufferMs / 100) ** 3;
}

/** Splits the delay of arriving frames into a floor, which no buffer can help, and jitter above it. */
export class DelayMeter {
  /** The least recent delay. It includes the difference between the relay's clock and ours, and so follows drift. */
  floorMs: number | undefined;
  /** The mean recent delay above the floor. */
  jitterMs = 0;
  private readonly frameMs: number;
  private readonly arrivals: Arrival[] = [];

  constructor(frameMs: number) {
    this.frameMs = frameMs;
  }

  add(frame: number, nowMs: number): void {
    const { arrivals, frameMs } = this;
    const delayMs = Math.round(nowMs - frame * frameMs);
    arrivals.push({ delayMs, jitterMs: HISTORY_MS });
    if (arrivals.length * frameMs > HISTORY_MS) arrivals.shift();
    const first = Math.max(0, arrivals.length - Math.round(FLOOR_WINDOW_MS / frameMs));
    let floorMs = delayMs;
    for (let at = first; at < arrivals.length; at++) floorMs = Math.min(floorMs, arrivals[at].delayMs);
    let totalMs = 0;
    for (let at = first; at < arrivals.length; at++) {
      const arrival = arrivals[at];
      // When the floor rises, the arrivals that raised it turn out not to have been jitter.
      arrival.jitterMs = Math.min(arrival.jitterMs, arrival.delayMs - floorMs);
      totalMs += arrival.jitterMs;
    }
    this.floorMs = floorMs;
    this.jitterMs = totalMs / (arrivals.length - first);
  }

  /** Tries each size of buffer on the arrivals so far, and returns the one that would have served best. */
  bestBufferMs(): number {
    const { arrivals, frameMs } = this;
    if (arrivals.length === 0) return CAUTION_MS;
    const lateByMs = arrivals.map(({ jitterMs }) => jitterMs - HIDDEN_LATENESS_MS).filter((ms) => ms > 0);
    const longestMs = Math.round(frameMs);
    let best = { bufferMs: 0, cost: Infinity };
    for (let bufferMs = 0; priceOf(bufferMs) < best.cost; bufferMs += BUFFER_STEP_MS) {
      let frozenMs = 0;
      for (let at = 0; at < lateByMs.length; at++) frozenMs += clamp(lateByMs[at] - bufferMs, 0, longestMs);
      const cost = priceOf(bufferMs) + frozenMs / (arrivals.length * frameMs);
      if (cost < best.cost) best = { bufferMs, cost };
    }
    return best.bufferMs + BUFFER_STEP_MS + CAUTION_MS / Math.sqrt(arrivals.length);
  }
}
