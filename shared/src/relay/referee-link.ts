import type { Match } from '../rules/simulation.ts';
import { FRAME_WORD } from '../state/layout.ts';
import type { Snapshot } from '../state/store.ts';
import type { FrameLog } from './frame-log.ts';
import type { RefereeRequest } from './referee.ts';

const BATCH_SECONDS = 0.5;
/** One room that is far behind must not hold up the others for long. */
const MAX_BATCH_SECONDS = 5;

export type AskReferee = (request: RefereeRequest) => void;

/**
 * A room's side of the referee. It hands over one batch of frames at a time, so with a slow referee
 * the frames wait in the log and no queue grows.
 */
export class RefereeLink {
  /** The referee's newest state, which joiners and repairs get. */
  snapshot: Snapshot | undefined;
  private readonly ask: AskReferee;
  private readonly roomId: number;
  private readonly match: Match;
  private readonly log: FrameLog;
  private isWaiting = false;

  constructor(ask: AskReferee, roomId: number, match: Match, log: FrameLog, snapshot?: Snapshot) {
    this.ask = ask;
    this.roomId = roomId;
    this.match = match;
    this.log = log;
    this.snapshot = snapshot;
  }

  /** The frame of that state. */
  get frame(): number {
    return this.snapshot?.[FRAME_WORD] ?? 0;
  }

  /** Starts the referee on this match, or a new referee from where a crashed one had got to. */
  open(): void {
    const { roomId, snapshot } = this;
    const { game, settings, seed } = this.match;
    this.isWaiting = false;
    this.ask({ type: 'open', roomId, gameId: game.id, settings, seed, snapshot });
  }

  offerFrames(): void {
    const { framesPerSecond } = this.match.game;
    if (this.isWaiting || this.log.newestFrame - this.frame < BATCH_SECONDS * framesPerSecond) return;
    const lastFrame = Math.min(this.log.newestFrame, this.frame + MAX_BATCH_SECONDS * framesPerSecond);
    this.isWaiting = true;
    this.ask({ type: 'run', roomId: this.roomId, frames: this.log.after(this.frame, lastFrame) });
  }

  accept(checksums: readonly number[], snapshot: Snapshot): void {
    checksums.forEach((checksum, index) => this.log.setChecksum(this.frame + 1 + index, checksum));
    this.snapshot = snapshot;
    this.isWaiting = false;
    this.offerFrames();
  }

  close(): void {
    this.ask({ type: 'close', roomId: this.roomId });
  }
}
