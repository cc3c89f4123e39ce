import { decodeFrames } from '../protocol/frame-codec.ts';
import type { DesyncNotice } from '../protocol/messages.ts';
import type { Frame } from '../rules/frame.ts';
import type { Match } from '../rules/simulation.ts';
import type { Snapshot } from '../state/store.ts';
import { type DesyncEvidence, History } from './history.ts';
import { Pacer } from './pacer.ts';
import { type EventListener, type FrameFeed, Playback } from './playback.ts';
import { Recorder, type Recording } from './recorder.ts';

/** Up to here the pacer shows every frame. Further behind, frames run in slices, with effects muted. */
const CATCH_UP_SECONDS = 3;
const TOO_SLOW_WARNING_SECONDS = 3;

export interface Desync {
  readonly frame: number;
  /** False without a referee. */
  readonly canRepair: boolean;
  /** What this client had around that frame, unless it is too long ago. */
  readonly evidence: DesyncEvidence | undefined;
}

/** Holds frames from when they arrive until the pacer has the playback run them. */
export class FrameQueue implements FrameFeed {
  readonly playback: Playback;
  readonly pacer: Pacer;
  /** The last frame of the unbroken run that is in hand. */
  newestFrame = 0;
  private readonly recorder: Recorder;
  private history: History;
  /** Set while catching up: the frame where that began, and the smallest backlog since. */
  private catchUp: { fromFrame: number; leastBacklog: number } | undefined;
  private readonly queue = new Map<number, Frame>();

  constructor(match: Match, onEvent: EventListener) {
    this.playback = new Playback(match, onEvent);
    this.pacer = new Pacer(1000 / match.game.framesPerSecond, 0);
    this.recorder = new Recorder(this.playback);
    this.history = new History(this.playback);
  }

  get isCatchingUp(): boolean {
    return this.catchUp !== undefined;
  }

  /** While catching up: how far along, 0 to 1. */
  get progress(): number {
    const fromFrame = this.catchUp?.fromFrame;
    return fromFrame === undefined ? 1 : (this.playback.frame - fromFrame) / (this.newestFrame - fromFrame);
  }

  /** How much further behind it has fallen while trying to catch up. */
  get lostGroundSeconds(): number {
    return this.catchUp ? (this.backlog - this.catchUp.leastBacklog) / this.framesPerSecond : 0;
  }

  get isTooSlow(): boolean {
    return this.lostGroundSeconds > TOO_SLOW_WARNING_SECONDS;
  }

  recording(): Recording {
    return this.recorder.recording();
  }

  noteDesync({ frame, frameBytes, expectedChecksum, canRepair }: DesyncNotice): Desync {
    const [frameSent] = decodeFrames(this.playback.match.game, Uint8Array.from(frameBytes));
    this.recorder.onDesync(frame);
    const evidence = this.history.evidence(frameSent, expectedChecksum, this.recorder.sinceLastLoad());
    return { frame, canRepair, evidence };
  }

  /** Queues the frames that come next. Returns false if one is missing before them. */
  receive(frames: readonly Frame[], nowMs: number): boolean {
    const before = this.newestFrame;
    for (const frame of frames) {
      if (frame.number === this.newestFrame + 1) this.queue.set(++this.newestFrame, frame);
    }
    // Frames that were owed and came together are not ground that this device has lost.
    if (this.catchUp) this.catchUp.leastBacklog += Math.max(0, this.newestFrame - before - 1);
    if (this.newestFrame > before) this.pacer.onFrame(this.newestFrame, nowMs);
    return frames.every(({ number }) => number <= this.newestFrame);
  }

  /** Moves the playhead for one draw. */
  draw(nowMs: number, hasTime: () => boolean): void {
    const playhead = this.pacer.advance(nowMs);
    this.advanceTo(playhead, this.isCatchingUp || this.isFarBehind, hasTime);
  }

  /** Simulates all that is in hand, for when nothing is drawn. */
  drain(hasTime: () => boolean): void {
    this.pacer.jumpTo(this.newestFrame);
    this.advanceTo(this.newestFrame, true, hasTime);
  }

  /** Jumps to the referee's state, and forgets the frames that it covers. */
  load(snapshot: Snapshot, names: readonly string[]): void {
    this.playback.load(snapshot, names);
    const { frame } = this.playback;
    for (const number of this.queue.keys()) if (number <= frame) this.queue.delete(number);
    this.newestFrame = Math.max(this.newestFrame, frame);
    this.pacer.jumpTo(frame);
    this.catchUp = undefined;
    this.recorder.onLoad();
    this.history = new History(this.playback);
  }

  // What the playback asks of it

  take(number: number): Frame {
    const frame = this.queue.get(number);
    if (!frame) throw new Error(`The playhead reached frame ${number} before it arrived.`);
    this.queue.delete(number);
    return frame;
  }

  onSimulated(frame: Frame, checksum: number): void {
    this.recorder.add(frame, checksum);
    this.history.add(frame);
  }

  private advanceTo(playhead: number, isMuted: boolean, hasTime: () => boolean): void {
    const fromFrame = this.playback.frame;
    this.playback.advanceTo(playhead, this, isMuted, hasTime);
    if (this.playback.frame >= playhead) this.catchUp = undefined;
    else if (this.isFarBehind) this.catchUp ??= { fromFrame, leastBacklog: Infinity };
    if (this.catchUp) this.catchUp.leastBacklog = Math.min(this.catchUp.leastBacklog, this.backlog);
  }

  private get backlog(): number {
    return this.newestFrame - this.playback.frame;
  }

  private get isFarBehind(): boolean {
    return this.backlog > CATCH_UP_SECONDS * this.framesPerSecond;
  }

  private get framesPerSecond(): number {
    return this.playback.match.game.framesPerSecond;
  }
}
