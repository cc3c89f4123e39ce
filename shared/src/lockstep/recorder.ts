import type { Frame } from '../rules/frame.ts';
import type { Match } from '../rules/simulation.ts';
import type { Snapshot } from '../state/store.ts';
import type { Playback } from './playback.ts';

/** The oldest chapters are dropped to stay within these. A replay file has room for all that they allow. */
export const RECORDING_LIMITS = { seconds: 30 * 60, bytes: 64_000_000, chapters: 100 } as const;
const CHAPTER_LIMITS = { seconds: 15 * 60, bytes: 8_000_000 } as const;
/** About what an object takes in memory, and a command with its buffer. Each is more than in a file. */
const OBJECT_BYTES = 64;
const COMMAND_BYTES = 256;

/** A state that took the place of the simulated one, in a repair or after a long absence. */
export interface StateLoad {
  /** The last frame that was recorded before it. Any between that and the state's own are missing. */
  readonly afterFrame: number;
  readonly state: Snapshot;
  readonly names: readonly string[];
}

/** All that a replay needs. */
export interface Recording {
  readonly match: Match;
  /** The state before the first frame. Undefined at frame 0, where the seed decides it. */
  readonly start: Snapshot | undefined;
  /** By seat, before the first frame. */
  readonly names: readonly string[];
  /** In order, and consecutive but for `loads`. */
  readonly frames: Frame[];
  /** The checksum after each frame. */
  readonly checksums: number[];
  /** In order. Each has frames before and after it. */
  readonly loads?: readonly StateLoad[];
  /** The seat of the player who saved it, if it was a player. */
  readonly savedBy?: number | undefined;
}

/** Consecutive frames, and the state before them. */
interface Chapter {
  readonly state: Snapshot;
  readonly names: readonly string[];
  /** Otherwise the chapter before it leads to its state. */
  readonly isLoaded: boolean;
  readonly frames: Frame[];
  readonly checksums: number[];
  frameBytes: number;
}

/** Records what a playback simulates from now on. */
export class Recorder {
  private readonly playback: Playback;
  /** Oldest first. Only the last may be empty. */
  private chapters: Chapter[] = [];
  /** The first frame that is known to have gone wrong since the last load. */
  private wrongFrame = Infinity;

  constructor(playback: Playback) {
    this.playback = playback;
    this.startChapter(true);
  }

  add(frame: Frame, checksum: number): void {
    const chapter = this.chapters[this.chapters.length - 1];
    chapter.frames.push(frame);
    chapter.checksums.push(checksum);
    chapter.frameBytes += bytesOf(frame);
    const isFull =
      this.secondsIn([chapter]) >= CHAPTER_LIMITS.seconds || chapter.frameBytes >= CHAPTER_LIMITS.bytes;
    if (isFull) this.startChapter(false);
    while (this.chapters.length > 2 && this.isOverLimit) this.chapters.shift();
  }

  onDesync(frame: number): void {
    this.wrongFrame = Math.min(this.wrongFrame, frame);
  }

  /** Call when the playback has loaded a state. Frames that a repair has put right are not the match, and go. */
  onLoad(): void {
    const lastKept = Math.min(this.playback.frame, this.wrongFrame - 1);
    for (const { frames, checksums } of this.chapters)
      frames.length = checksums.length = frames.findLastIndex(({ number }) => number <= lastKept) + 1;
    this.chapters = this.chapters.filter(({ frames }) => frames.length > 0);
    this.wrongFrame = Infinity;
    this.startChapter(true);
  }

  recording(): Recording {
    return this.joined(this.chapters.filter(({ frames }, index) => index === 0 || frames.length > 0));
  }

  sinceLastLoad(): Recording {
    const index = this.chapters.findLastIndex(({ isLoaded }) => isLoaded);
    return this.joined(this.chapters.slice(Math.max(0, index)));
  }

  private get isOverLimit(): boolean {
    const { chapters } = this;
    const bytes = chapters.reduce((sum, { state, frameBytes }) => sum + state.byteLength + frameBytes, 0);
    return (
      bytes > RECORDING_LIMITS.bytes ||
      chapters.length > RECORDING_LIMITS.chapters ||
      this.secondsIn(chapters) >= RECORDING_LIMITS.seconds
    );
  }

  private secondsIn(chapters: readonly Chapter[]): number {
    const frameCount = chapters.reduce((sum, { frames }) => sum + frames.length, 0);
    return frameCount / this.playback.match.game.framesPerSecond;
  }

  private startChapter(isLoaded: boolean): void {
    const { frame, simulation, names } = this.playback;
    const state = frame > 0 ? simulation.snapshot() : new Int32Array(0);
    this.chapters.push({ state, names: [...names], isLoaded, frames: [], checksums: [], frameBytes: 0 });
  }

  private joined(chapters: readonly Chapter[]): Recording {
    const [first, ...later] = chapters;
    return {
      match: this.playback.match,
      start: first.state.length > 0 ? first.state : undefined,
      names: first.names,
      frames: chapters.flatMap(({ frames }) => frames),
      checksums: chapters.flatMap(({ checksums }) => checksums),
      loads: later.flatMap(({ isLoaded, state, names }, index) => {
        const { frames } = chapters[index];
        return isLoaded ? { afterFrame: frames[frames.length - 1].number, state, names } : [];
      }),
    };
  }
}

function bytesOf({ changes, inputs, commands = [] }: Frame): number {
  const objectBytes = (3 + 3 * changes.length + inputs.length) * OBJECT_BYTES;
  return commands.reduce((sum, { packed }) => sum + COMMAND_BYTES + packed.length, objectBytes);
}
