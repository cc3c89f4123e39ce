import type { Recording } from '../lockstep/recorder.ts';
import { clamp } from '../math/integer.ts';
import { gapsOf } from '../replay/gaps.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import { type Match, Simulation } from '../rules/simulation.ts';
import { FRAME_WORD } from '../state/layout.ts';
import type { Snapshot } from '../state/store.ts';

const KEYFRAME_SPACING = 16;
const KEYFRAME_LIMITS = { count: 200, bytes: 48_000_000 };

/** Work that may take long. It yields after each frame that it runs, with that frame's number. */
export type Job<Result = void> = Generator<number, Result, void>;

export function finish<Result>(job: Job<Result>): Result {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
  }
}

/** A recorded match, with the states from which any part of it is soon run again. */
export class Past {
  readonly match: Match;
  /** Today's, or that of the frozen rules that made the recording. */
  readonly Simulation: typeof Simulation;
  /** The frame of its first state. */
  readonly firstFrame: number;
  lastFrame: number;
  readonly frames = new Map<number, Frame>();
  /** The states that took the place of the simulated ones, by their frames. */
  readonly loads = new Map<number, Snapshot>();
  /** In order. The first is never dropped. */
  private readonly keyframes: Snapshot[];
  private readonly gaps: [first: number, last: number][];

  constructor(recording: Recording, simulationClass = Simulation) {
    this.match = recording.match;
    this.Simulation = simulationClass;
    this.keyframes = [recording.start ?? this.stateAfterSetup()];
    this.firstFrame = this.lastFrame = this.keyframes[0][FRAME_WORD];
    this.gaps = gapsOf(recording);
    for (const { state } of recording.loads ?? []) this.loads.set(state[FRAME_WORD], state);
    this.extend(recording.frames);
  }

  get game(): Game {
    return this.match.game;
  }

  get isFrozen(): boolean {
    return this.Simulation !== Simulation;
  }

  /** Takes those that are new, as a live match goes on. */
  extend(frames: readonly Frame[]): void {
    const firstNew = frames.findLastIndex(({ number }) => number <= this.lastFrame) + 1;
    for (const frame of frames.slice(firstNew)) this.frames.set((this.lastFrame = frame.number), frame);
  }

  frameOf(tick: number): number {
    return Math.ceil(tick / this.game.ticksPerFrame);
  }

  lastTickOf(frame: number): number {
    return frame * this.game.ticksPerFrame;
  }

  /** A tick that was not recorded gives way to the nearest that was, in that direction. */
  nearestTick(wanted: number, direction = 1): number {
    const tick = clamp(wanted, this.lastTickOf(this.firstFrame), this.lastTickOf(this.lastFrame));
    const gap = this.gaps.find(([first, last]) => this.frameOf(tick) >= first && this.frameOf(tick) <= last);
    if (!gap) return tick;
    return direction > 0 ? this.lastTickOf(gap[1]) + 1 : this.lastTickOf(gap[0] - 1);
  }

  /** The last state in hand at or before a frame. No load lies between the two. */
  keyframeAt(frame: number): Snapshot {
    const isInTime = (state: Snapshot): boolean => state[FRAME_WORD] <= frame;
    const kept = this.keyframes.findLast(isInTime) ?? this.keyframes[0];
    const load = [...this.loads.values()].findLast(isInTime);
    return load && load[FRAME_WORD] >= kept[FRAME_WORD] ? load : kept;
  }

  /** Call after each whole frame that is run. */
  offer(simulation: Simulation): void {
    if (simulation.frame % KEYFRAME_SPACING === 0) this.keep(simulation);
  }

  keep(simulation: Simulation): void {
    const { keyframes } = this;
    const { frame } = simulation;
    const before = keyframes.findLastIndex((state) => state[FRAME_WORD] <= frame);
    if (before < 0 || keyframes[before][FRAME_WORD] === frame) return;
    const snapshot = simulation.snapshot();
    keyframes.splice(before + 1, 0, snapshot);
    const most = clamp(KEYFRAME_LIMITS.bytes / snapshot.byteLength, 4, KEYFRAME_LIMITS.count);
    while (keyframes.length > most) this.dropKeyframeFarFrom(frame);
  }

  /** They stay close together near the frame that is being looked at, and thin out with distance. */
  private dropKeyframeFarFrom(frame: number): void {
    const frames = this.keyframes.map((state) => state[FRAME_WORD]);
    const losses = frames
      .slice(1, -1)
      .map((each, index) => (frames[index + 2] - frames[index]) / Math.abs(each - frame));
    this.keyframes.splice(1 + losses.indexOf(Math.min(...losses)), 1);
  }

  private stateAfterSetup(): Snapshot {
    const simulation = quietly(() => new this.Simulation(this.match, 'lenient'));
    const snapshot = simulation.snapshot();
    simulation.dispose();
    return snapshot;
  }
}

/** Whatever the rules print, they printed when the match was played. */
export function quietly<Result>(run: () => Result): Result {
  const { log } = console;
  console.log = () => {};
  try {
    return run();
  } finally {
    console.log = log;
  }
}
