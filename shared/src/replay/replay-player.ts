import { type EventListener, type FrameFeed, Playback } from '../lockstep/playback.ts';
import type { Recording } from '../lockstep/recorder.ts';
import type { Session, SessionStatus } from '../lockstep/session.ts';
import { clamp } from '../math/integer.ts';
import { type Problem, Refusal } from '../protocol/problems.ts';
import type { Game } from '../rules/game.ts';
import { RulesError, Simulation } from '../rules/simulation.ts';
import { FRAME_WORD } from '../state/layout.ts';
import { areHarmless } from './choose-rules.ts';
import { gapsOf } from './gaps.ts';
import { Keyframes } from './keyframes.ts';
import { caveatsOf, type Replay } from './replay-file.ts';
import { ReplayRun } from './replay-run.ts';

export const REPLAY_SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16] as const;

const KEYFRAME_BYTES = 48_000_000;
const MUTED_ABOVE_SPEED = 4;
/** A longer gap between draws means that the tab was hidden, and nobody was watching. */
const MAX_DRAW_GAP_MS = 1000;

/** A replay with the rules that play it, which may be frozen ones. */
export interface Viewing {
  readonly replay: Recording;
  readonly caveats: readonly string[];
  readonly scout: ReplayRun;
  /** It takes the scout's snapshots and the replay's frames. */
  readonly shown: Simulation;
  /** To be told if it does not play as recorded. */
  readonly missing?: string | undefined;
  /** Only on frozen rules: what it takes to run the replay again, on them or on today's. */
  readonly frozen?: {
    readonly file: Uint8Array;
    readonly Simulation: typeof Simulation;
    readonly today: Game;
  };
}

/** On today's rules. Throws a RulesError if the game's `prepare` or `setup` throws. */
export function viewingOf(replay: Replay): Viewing {
  const shown = new Simulation(replay.match, 'lenient');
  return { replay, caveats: caveatsOf(replay), scout: new ReplayRun(replay), shown };
}

/** Plays a replay. A scout runs ahead in each draw's spare time, checking checksums and leaving keyframes. */
export class ReplayPlayer implements Session {
  onEvent: EventListener = () => {};
  problem: Problem | undefined;
  speed: (typeof REPLAY_SPEEDS)[number] = 1;
  isPaused = false;
  readonly seat = undefined;
  readonly playback: Playback;
  readonly replay: Recording;
  readonly viewing: Viewing;
  private readonly scout: ReplayRun;
  private scoutedCount = 0;
  /** By seat, as far as the scout has come. */
  private scoutedNames: string[];
  private readonly keyframes = new Keyframes(KEYFRAME_BYTES);
  private readonly feed: FrameFeed;
  private seekFrame: number | undefined;
  private lastDrawMs: number | undefined;
  private isSeekUnderWay = false;
  private isClosed = false;

  constructor(source: Replay | Viewing) {
    this.viewing = 'scout' in source ? source : viewingOf(source);
    const { replay, scout, shown } = this.viewing;
    this.replay = replay;
    this.scout = scout;
    this.scoutedNames = [...replay.names];
    const byNumber = Object.fromEntries(replay.frames.map((frame) => [frame.number, frame]));
    this.feed = { take: (number) => byNumber[number] };
    this.playback = new Playback(shown.match, (event, isMuted) => this.onEvent(event, isMuted), shown);
    this.playback.load(this.scout.simulation.snapshot(), replay.names);
    this.offerKeyframe();
  }

  get status(): SessionStatus {
    if (this.isClosed) return 'stopped';
    return this.isSeekUnderWay ? 'catching-up' : 'playing';
  }

  get progress(): number {
    if (this.seekFrame === undefined || this.seekFrame <= this.scoutedFrame) return 1;
    return (this.scoutedFrame - this.startFrame) / (this.seekFrame - this.startFrame);
  }

  get startFrame(): number {
    return this.scout.startFrame;
  }

  get endFrame(): number {
    return this.scout.endFrame;
  }

  /** A seek to any frame up to this one is quick. */
  get scoutedFrame(): number {
    return this.scout.simulation.frame;
  }

  /** The playhead, or where a seek is taking it. */
  get position(): number {
    return this.seekFrame ?? this.playback.playhead;
  }

  /** What the viewer should be told: a cut, a changed game, a divergence. */
  get notices(): string[] {
    const { caveats, missing } = this.viewing;
    const { fault } = this.scout;
    const cause = fault || !areHarmless(caveats) ? missing : undefined;
    return [...caveats, fault, cause].filter((notice) => notice !== undefined);
  }

  /** At the end, playing starts again from the beginning. */
  togglePause(): void {
    this.isPaused = !this.isPaused;
    if (!this.isPaused && this.position >= this.endFrame) this.seek(this.startFrame);
  }

  /** A frame that was not recorded gives way to the nearest that was, in that direction. */
  seek(frame: number, direction = 1): void {
    const wanted = clamp(Math.round(frame), this.startFrame, this.endFrame);
    const gap = gapsOf(this.replay).find(([first, last]) => wanted >= first && wanted < last);
    if (gap) this.seekFrame = direction > 0 ? gap[1] : gap[0] - 1;
    else this.seekFrame = wanted;
  }

  /** Takes a playhead that was recorded, which may lie between two frames. */
  pauseAt(playhead: number): void {
    this.isPaused = true;
    this.seekFrame = clamp(playhead, this.startFrame, this.endFrame);
  }

  /** Pauses on the next whole frame, or the one before. */
  step(direction: 1 | -1): void {
    this.isPaused = true;
    this.seek(direction > 0 ? Math.floor(this.position) + 1 : Math.ceil(this.position) - 1, direction);
  }

  draw(nowMs: number, hasTime: () => boolean): void {
    if (this.isClosed) return;
    const elapsedMs = clamp(nowMs - (this.lastDrawMs ?? nowMs), 0, MAX_DRAW_GAP_MS);
    this.lastDrawMs = nowMs;
    try {
      if (this.seekFrame !== undefined) this.continueSeek(this.seekFrame, hasTime);
      else if (!this.isPaused) this.play(elapsedMs, hasTime);
      this.scoutTo(this.endFrame, hasTime);
    } catch (error) {
      // The scout ran this frame without a throw, so the rules are not deterministic.
      if (!(error instanceof RulesError)) throw error;
      this.problem = new Refusal('RULES_THREW', error.message, { cause: error.cause });
      this.close();
    }
  }

  close(): void {
    this.isClosed = true;
    this.scout.simulation.dispose();
    this.playback.simulation.dispose();
  }

  private play(elapsedMs: number, hasTime: () => boolean): void {
    const { playback, speed } = this;
    const wanted = playback.playhead + (elapsedMs * speed * playback.match.game.framesPerSecond) / 1000;
    this.scoutTo(wanted, hasTime);
    this.advanceTo(Math.min(wanted, this.scoutedFrame), speed > MUTED_ABOVE_SPEED, hasTime);
    this.isPaused = playback.playhead >= this.endFrame;
  }

  private continueSeek(wanted: number, hasTime: () => boolean): void {
    const { playback } = this;
    this.scoutTo(wanted, hasTime);
    const frame = Math.min(wanted, this.endFrame);
    if (frame <= this.scoutedFrame) {
      const isOneStep = !this.isSeekUnderWay && frame > playback.playhead && frame <= playback.playhead + 1;
      const { snapshot, names } = this.keyframes.before(frame);
      const savesWork = snapshot[FRAME_WORD] > playback.frame && !isOneStep;
      if (frame < playback.frame || savesWork) playback.load(snapshot, names);
      this.advanceTo(frame, !isOneStep, hasTime);
    }
    this.isSeekUnderWay = playback.playhead !== frame;
    this.seekFrame = this.isSeekUnderWay ? frame : undefined;
  }

  /** Loads each state on the way, as the tab that recorded it did. */
  private advanceTo(playhead: number, isMuted: boolean, hasTime: () => boolean): void {
    const { playback, feed } = this;
    for (const { afterFrame, state, names } of this.replay.loads ?? []) {
      if (afterFrame < playback.frame || afterFrame >= playhead) continue;
      playback.advanceTo(afterFrame, feed, isMuted, hasTime);
      if (playback.frame < afterFrame) return;
      playback.load(state, names);
    }
    playback.advanceTo(playhead, feed, isMuted, hasTime);
  }

  /** Like a playback, it runs one frame however little time there is. */
  private scoutTo(frame: number, hasTime: () => boolean): void {
    while (!this.scout.isDone && this.scoutedFrame < frame) {
      const load = this.replay.loads?.find(({ afterFrame }) => afterFrame === this.scoutedFrame);
      const played = this.scout.step();
      if (!played) return;
      this.scoutedCount++;
      if (load) this.scoutedNames = [...load.names];
      for (const { seat, name } of played.changes) if (name !== undefined) this.scoutedNames[seat] = name;
      this.offerKeyframe();
      if (!hasTime()) return;
    }
  }

  private offerKeyframe(): void {
    this.keyframes.offer(this.scoutedCount, () => ({
      snapshot: this.scout.simulation.snapshot(),
      names: [...this.scoutedNames],
    }));
  }
}
