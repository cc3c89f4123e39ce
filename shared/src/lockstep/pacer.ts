/** Decides which fractional frame each draw shows. It knows only when frames arrived. */
export class Pacer {
  /** Playback speed at the last draw; 1 is real time. */
  speed = 1;
  jitterMs = 0;
  private readonly frameMs: number;
  private playhead: number;
  private newestFrame: number;
  private lastDrawMs: number | undefined;

  constructor(frameMs: number, startFrame: number) {
    this.frameMs = frameMs;
    this.playhead = this.newestFrame = startFrame;
  }

  /** Frames up to `frame` are now in hand. */
  onFrame(frame: number, _nowMs: number): void {
    this.newestFrame = frame;
  }

  /** The playhead for a draw. It never goes back, and never passes the newest frame. */
  advance(nowMs: number): number {
    const elapsedFrames = (nowMs - (this.lastDrawMs ?? nowMs)) / this.frameMs;
    const behindFrames = this.newestFrame - this.playhead;
    this.lastDrawMs = nowMs;
    this.speed = behindFrames > 3 ? 4 : 1;
    if (behindFrames * this.frameMs > 3000) this.playhead = this.newestFrame - 1;
    else this.playhead = Math.min(this.newestFrame, this.playhead + elapsedFrames * this.speed);
    return this.playhead;
  }

  /** Moves the playhead forward without a draw: after a state is loaded, or while the tab is hidden. */
  jumpTo(frame: number): void {
    this.playhead = Math.max(this.playhead, frame);
    this.newestFrame = Math.max(this.newestFrame, frame);
  }
}
