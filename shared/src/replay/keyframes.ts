import { FRAME_WORD } from '../state/layout.ts';
import type { Snapshot } from '../state/store.ts';

const FIRST_SPACING_FRAMES = 16;

export interface Keyframe {
  readonly snapshot: Snapshot;
  readonly names: readonly string[];
}

/** Evenly spaced states of a replay. When they outgrow their memory, every second one goes. */
export class Keyframes {
  sizeBytes = 0;
  private readonly maxBytes: number;
  private spacingFrames = FIRST_SPACING_FRAMES;
  private kept: Keyframe[] = [];

  constructor(maxBytes: number) {
    this.maxBytes = maxBytes;
  }

  /** Call for every frame in turn, counted from the replay's start. `make` runs only if the frame is kept. */
  offer(offset: number, make: () => Keyframe): void {
    if (offset % this.spacingFrames !== 0) return;
    const keyframe = make();
    this.kept.push(keyframe);
    this.sizeBytes += keyframe.snapshot.byteLength;
    while (this.sizeBytes > this.maxBytes && this.kept.length > 1) {
      this.spacingFrames *= 2;
      this.kept = this.kept.filter((_, index) => index % 2 === 0);
      this.sizeBytes = this.kept.reduce((sum, { snapshot }) => sum + snapshot.byteLength, 0);
    }
  }

  /** The last one at or before a frame that has been offered. */
  before(frame: number): Keyframe {
    return this.kept.findLast(({ snapshot }) => snapshot[FRAME_WORD] <= frame) ?? this.kept[0];
  }
}
