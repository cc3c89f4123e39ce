import { DecodeError } from '../protocol/bytes.ts';

/** What the log spends on a frame besides its bytes: its end and its checksum. */
const OVERHEAD_BYTES = 16;
const UNKNOWN = -1;

/** A room's recent frames, encoded and end to end, each with the checksum that it should lead to. */
export class FrameLog {
  /** The log holds the frames after this one. */
  baseFrame: number;
  private buffer = new Uint8Array(1024);
  /** Where each frame ends in the buffer. `ends[0]` belongs to the base frame, and is 0. */
  private ends = [0];
  private checksums = [UNKNOWN];

  constructor(baseFrame = 0) {
    this.baseFrame = baseFrame;
  }

  get newestFrame(): number {
    return this.baseFrame + this.ends.length - 1;
  }

  get sizeBytes(): number {
    return this.endOf(this.newestFrame) + this.ends.length * OVERHEAD_BYTES;
  }

  append(bytes: Uint8Array): void {
    const start = this.endOf(this.newestFrame);
    if (start + bytes.length > this.buffer.length) {
      const larger = new Uint8Array((start + bytes.length) * 2);
      larger.set(this.buffer);
      this.buffer = larger;
    }
    this.buffer.set(bytes, start);
    this.ends.push(start + bytes.length);
    this.checksums.push(UNKNOWN);
  }

  /** Whether every frame after this one is here. */
  reachesBackTo(frame: number): boolean {
    return frame >= this.baseFrame && frame <= this.newestFrame;
  }

  /** For a frame that a client names. */
  checkExists(frame: number): void {
    if (frame > this.newestFrame) throw new DecodeError('it names a frame that does not exist yet');
  }

  /** A copy of the frames after `frame`, up to and with `lastFrame`. */
  after(frame: number, lastFrame: number): Uint8Array {
    return this.buffer.slice(this.endOf(frame), this.endOf(lastFrame));
  }

  /** The last frame that fits in this many bytes, of those after `frame`. The first always does. */
  lastFrameWithin(frame: number, byteCount: number): number {
    const limit = this.endOf(frame) + byteCount;
    let lastFrame = Math.min(frame + 1, this.newestFrame);
    while (lastFrame < this.newestFrame && this.endOf(lastFrame + 1) <= limit) lastFrame++;
    return lastFrame;
  }

  checksumAt(frame: number): number | undefined {
    const checksum = this.reachesBackTo(frame) ? this.checksums[frame - this.baseFrame] : UNKNOWN;
    return checksum === UNKNOWN ? undefined : checksum;
  }

  setChecksum(frame: number, checksum: number): void {
    if (this.reachesBackTo(frame)) this.checksums[frame - this.baseFrame] = checksum;
  }

  /** Forgets the frames up to and with this one. */
  trim(frame: number): void {
    if (frame <= this.baseFrame) return;
    const cut = this.endOf(frame);
    this.buffer = this.buffer.slice(cut, this.endOf(this.newestFrame));
    this.ends = this.ends.slice(frame - this.baseFrame).map((end) => end - cut);
    this.checksums = this.checksums.slice(frame - this.baseFrame);
    this.baseFrame = frame;
  }

  private endOf(frame: number): number {
    return this.ends[frame - this.baseFrame];
  }
}
