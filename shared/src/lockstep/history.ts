import type { Frame } from '../rules/frame.ts';
import type { Match } from '../rules/simulation.ts';
import type { Snapshot } from '../state/store.ts';
import type { Playback } from './playback.ts';

/** Long enough for a checksum to reach the referee and the verdict to come back. */
const HISTORY_SECONDS = 6;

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
}

interface Entry {
  readonly number: number;
  readonly snapshot: Snapshot;
  readonly frame?: Frame;
}

/** The last few seconds of a playback's states. */
export class History {
  private readonly playback: Playback;
  private readonly entries: (Entry | undefined)[];

  constructor(playback: Playback) {
    this.playback = playback;
    this.entries = Array.from({ length: HISTORY_SECONDS * playback.match.game.framesPerSecond });
    this.add();
  }

  /** Keeps the present state, and the frame that led to it. */
  add(frame?: Frame): void {
    const { simulation, frame: number } = this.playback;
    const index = number % this.entries.length;
    this.entries[index] = { number, frame, snapshot: simulation.snapshot(this.entries[index]?.snapshot) };
  }

  /** Undefined if that frame is too long ago. */
  evidence(frameSent: Frame, expectedChecksum: number): DesyncEvidence | undefined {
    const [before, after] = [this.entryAt(frameSent.number - 1), this.entryAt(frameSent.number)];
    if (!before || !after?.frame) return undefined;
    return {
      match: this.playback.match,
      before: before.snapshot.slice(),
      actual: after.snapshot.slice(),
      frameHere: after.frame,
      frameSent,
      expectedChecksum,
    };
  }

  private entryAt(number: number): Entry | undefined {
    const entry = this.entries[number % this.entries.length];
    return entry?.number === number ? entry : undefined;
  }
}
