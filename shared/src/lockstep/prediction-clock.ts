import { clamp } from '../math/integer.ts';
import type { GameFacts } from '../rules/game.ts';
import type { InputSender } from './input-sender.ts';

const SAMPLES_KEPT = 45;
const LONGEST_ROUND_TRIP_MS = 1000;
/** When frames stop coming, prediction runs on for this long and then waits. */
const LONGEST_STALL_MS = 400;
/** The clock closes a gap over about this time, by running up to half as fast again or half as fast. */
const SETTLING_MS = 500;
const LARGEST_GAP_MS = 1000;

/** Estimates the tick on which an input sent now would act. That is the tick to draw the player at. */
export class PredictionClock {
  /** Fractional. It never goes back. */
  tick = 0;
  readonly tickMs: number;
  private readonly ticksPerFrame: number;
  /** For each recent frame, that tick less the local time in ticks. */
  private readonly offsets = new Float64Array(SAMPLES_KEPT);
  private readonly sorted = new Float64Array(SAMPLES_KEPT);
  private sampleCount = 0;
  private offset = 0;
  private sampledFrame = 0;
  private lastMs = -Infinity;

  constructor({ framesPerSecond, ticksPerFrame }: GameFacts) {
    this.tickMs = 1000 / (framesPerSecond * ticksPerFrame);
    this.ticksPerFrame = ticksPerFrame;
  }

  advance(nowMs: number, { newestFrame, newestFrameMs = nowMs }: InputSender, roundTripMs: number): void {
    const { tickMs, ticksPerFrame } = this;
    const newestTick = newestFrame * ticksPerFrame;
    // An input acts from the start of the frame that takes it: on average, half a frame before it got there.
    const travelTicks = Math.min(roundTripMs, LONGEST_ROUND_TRIP_MS) / tickMs;
    const leadTicks = Math.max(0, travelTicks - (ticksPerFrame - 1) / 2);
    if (newestFrame > this.sampledFrame) {
      this.sampledFrame = newestFrame;
      this.sample(newestTick + leadTicks - newestFrameMs / tickMs);
    }
    const elapsedMs = nowMs - this.lastMs;
    const goal = nowMs / tickMs + this.offset;
    const gapMs = (goal - this.tick) * tickMs - elapsedMs;
    const closedMs = clamp(gapMs / SETTLING_MS, -0.5, 0.5) * Math.min(elapsedMs, SETTLING_MS);
    const next = Math.abs(gapMs) > LARGEST_GAP_MS ? goal : this.tick + (elapsedMs + closedMs) / tickMs;
    this.tick = Math.max(this.tick, Math.min(next, newestTick + leadTicks + LONGEST_STALL_MS / tickMs));
    this.lastMs = nowMs;
  }

  /** The median shrugs off a burst of late frames. */
  private sample(offset: number): void {
    this.offsets[this.sampleCount++ % SAMPLES_KEPT] = offset;
    const count = Math.min(this.sampleCount, SAMPLES_KEPT);
    this.sorted.set(this.offsets);
    this.offset = this.sorted.fill(Infinity, count).sort()[count >> 1];
  }
}
