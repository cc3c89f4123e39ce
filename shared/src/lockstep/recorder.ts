import type { Frame } from '../rules/frame.ts';
import type { Match } from '../rules/simulation.ts';
import type { Snapshot } from '../state/store.ts';
import type { Playback } from './playback.ts';

/** A recording holds from one to two chapters: at least this long, and never twice as long. */
const CHAPTER_SECONDS = 15 * 60;

/** All that a replay needs. */
export interface Recording {
  readonly match: Match;
  /** The state before the first frame. Undefined at frame 0, where the seed decides it. */
  readonly start: Snapshot | undefined;
  /** By seat, before the first frame. */
  readonly names: readonly string[];
  readonly frames: Frame[];
  /** The checksum after each frame. */
  readonly checksums: number[];
  /** The seat of the player who saved it, if it was a player. */
  readonly savedBy?: number | undefined;
}

/** Records what a playback simulates from now on. */
export class Recorder {
  private readonly playback: Playback;
  private older: Recording | undefined;
  private newer: Recording;

  constructor(playback: Playback) {
    this.playback = playback;
    this.newer = this.newChapter();
  }

  add(frame: Frame, checksum: number): void {
    this.newer.frames.push(frame);
    this.newer.checksums.push(checksum);
    if (this.newer.frames.length < CHAPTER_SECONDS * this.playback.match.game.framesPerSecond) return;
    this.older = this.newer;
    this.newer = this.newChapter();
  }

  recording(): Recording {
    const chapters = this.older ? [this.older, this.newer] : [this.newer];
    return {
      ...chapters[0],
      frames: chapters.flatMap(({ frames }) => frames),
      checksums: chapters.flatMap(({ checksums }) => checksums),
    };
  }

  private newChapter(): Recording {
    const { match, frame, simulation, names } = this.playback;
    return {
      match,
      start: frame > 0 ? simulation.snapshot() : undefined,
      names: [...names],
      frames: [],
      checksums: [],
    };
  }
}
