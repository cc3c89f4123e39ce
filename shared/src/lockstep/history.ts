import type { Frame } from '../rules/frame.ts';
import type { Match } from '../rules/simulation.ts';
import type { Snapshot } from '../state/store.ts';
import type { Playback } from './playback.ts';
import type { Recording } from './recorder.ts';

/** Long enough for a checksum to reach the referee and the verdict to come back. */
const HISTORY_SECONDS = 6;
/** For all of its states together. A larger world keeps fewer seconds, but never under two states. */
export const HISTORY_BYTES = 32_000_000;

/** What a client knows of the first frame on which it differed. Node cannot redo another engine's bug. */
export interface DesyncEvidence {
  readonly match: Match;
  /** This client's state before that frame, when its checksum still agreed. */
  readonly before: Snapshot;
  /** This client's state after it. */
  readonly actual: Snapshot;
  /** The frame as this client simulated it. */
  readonly frameHere: Frame;
  /** The frame as the relay sent it. */
  readonly frameSent: Frame;
  readonly expectedChecksum: number;
  /** Where this client last loaded a state, or 0 if it never has. A report of format 1 does not say. */
  readonly loadedFrame: number | undefined;
  /** For a game with attachments. `before` lacks them, so only playing this again leads to that frame. */
  readonly recording?: Recording;
}

interface Entry {
  readonly snapshot: Snapshot;
  readonly frame?: Frame;
}

/** The last few seconds of a playback's states, without their attachments. */
export class History {
  /** The memory that its states take. */
  sizeBytes = 0;
  private readonly playback: Playback;
  private readonly loadedFrame: number;
  /** Consecutive, oldest first. */
  private readonly entries: Entry[] = [];

  constructor(playback: Playback) {
    this.playback = playback;
    this.loadedFrame = playback.frame;
    this.add();
  }

  /** Keeps the present state, and the frame that led to it. */
  add(frame?: Frame): void {
    const { entries } = this;
    const { simulation, match } = this.playback;
    const newestBytes = entries.at(-1)?.snapshot.buffer.byteLength ?? 0;
    const isFull =
      entries.length >= HISTORY_SECONDS * match.game.framesPerSecond ||
      (entries.length > 1 && this.sizeBytes + newestBytes > HISTORY_BYTES);
    const snapshot = simulation.store.snapshot(isFull ? this.dropOldest() : undefined);
    entries.push({ frame, snapshot });
    this.sizeBytes += snapshot.buffer.byteLength;
    while (this.sizeBytes > HISTORY_BYTES && entries.length > 2) this.dropOldest();
  }

  /** Undefined if that frame is too long ago. */
  evidence(frameSent: Frame, expectedChecksum: number, recording?: Recording): DesyncEvidence | undefined {
    const index = this.entries.findIndex(({ frame }) => frame?.number === frameSent.number);
    const [before, after] = [this.entries[index - 1], this.entries[index]];
    if (!before || !after.frame) return undefined;
    return {
      match: this.playback.match,
      before: before.snapshot.slice(),
      actual: after.snapshot.slice(),
      frameHere: after.frame,
      frameSent,
      expectedChecksum,
      loadedFrame: this.loadedFrame,
      ...(this.playback.match.game.layout.hasAttachments && { recording }),
    };
  }

  private dropOldest(): Snapshot {
    const [{ snapshot }] = this.entries.splice(0, 1);
    this.sizeBytes -= snapshot.buffer.byteLength;
    return snapshot;
  }
}
