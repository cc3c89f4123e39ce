import { MAX_CHECKSUMS_PER_MESSAGE, type ChecksumsMessage } from '../protocol/messages.ts';
import type { FrameLog } from './frame-log.ts';

/** The checksums that one client has reported, waiting to be compared. */
export class Claims {
  /** The newest frame on which they agreed. */
  verifiedFrame = 0;
  private firstFrame = 0;
  private checksums: number[] = [];

  add({ firstFrame, checksums }: ChecksumsMessage): void {
    if (checksums.length === 0) return;
    const follows = firstFrame === this.firstFrame + this.checksums.length;
    if (follows && this.checksums.length <= MAX_CHECKSUMS_PER_MESSAGE) {
      this.checksums.push(...checksums);
    } else {
      this.firstFrame = firstFrame;
      this.checksums = [...checksums];
    }
  }

  /**
   * Compares the claims as far as the referee has got, and returns the first frame that differs. Without
   * a referee, the first claim for a frame becomes the one that others are compared with.
   */
  findMismatch(log: FrameLog, refereeFrame: number | undefined): number | undefined {
    const lastFrame = refereeFrame ?? log.newestFrame;
    for (const checksum of this.checksums.splice(0, Math.max(0, lastFrame - this.firstFrame + 1))) {
      const frame = this.firstFrame++;
      if (frame <= log.baseFrame) continue;
      if (refereeFrame === undefined && log.checksumAt(frame) === undefined) log.setChecksum(frame, checksum);
      const expected = log.checksumAt(frame);
      // A room that was taken over knows no checksums from before its state.
      if (expected === undefined) continue;
      if (expected === checksum) {
        this.verifiedFrame = frame;
      } else {
        this.checksums = [];
        return frame;
      }
    }
    return undefined;
  }
}
