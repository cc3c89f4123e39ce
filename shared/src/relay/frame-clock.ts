/** After a longer pause, such as a laptop's sleep, the match goes on rather than racing to make it up. */
const MAX_LATE_MS = 2000;
/** Clocks start on this grid. The usual frame rates divide it, so one wake-up of the relay serves many rooms. */
const GRID_MS = 1000 / 120;

/** Says when frames are due. Each is timed from the start, so a late one does not delay the next. */
export class FrameClock {
  private readonly framesPerSecond: number;
  private startMs: number;
  private count = 0;
  private speed = 1;

  constructor(framesPerSecond: number, startMs: number) {
    this.framesPerSecond = framesPerSecond;
    this.startMs = Math.ceil(startMs / GRID_MS) * GRID_MS;
  }

  get nextDueMs(): number {
    return this.startMs + ((this.count + 1) * 1000) / (this.framesPerSecond * this.speed);
  }

  /** From the last frame that was due. */
  setSpeed(speed: number): void {
    if (speed === this.speed) return;
    this.startMs += (this.count * 1000) / (this.framesPerSecond * this.speed);
    this.count = 0;
    this.speed = speed;
  }

  /** True once for each frame that is due. */
  takeDueFrame(nowMs: number): boolean {
    const lateMs = nowMs - this.nextDueMs;
    if (lateMs < 0) return false;
    if (lateMs > MAX_LATE_MS) this.startMs += lateMs;
    this.count++;
    return true;
  }
}
