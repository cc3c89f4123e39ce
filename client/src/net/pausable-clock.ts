/** The page's time, less the time spent paused. To whatever runs by it, a pause never happened. */
export class PausableClock {
  private lostMs = 0;
  private pausedAtMs: number | undefined;

  get isPaused(): boolean {
    return this.pausedAtMs !== undefined;
  }

  /** Takes a time from `performance.now()` or `requestAnimationFrame`. */
  at(pageMs: number): number {
    return (this.pausedAtMs ?? pageMs) - this.lostMs;
  }

  now(): number {
    return this.at(performance.now());
  }

  setPaused(isPaused: boolean): void {
    const pageMs = performance.now();
    this.lostMs += pageMs - (this.pausedAtMs ?? pageMs);
    this.pausedAtMs = isPaused ? pageMs : undefined;
  }
}
