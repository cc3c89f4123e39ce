/** A rate limit that lets a burst through: a token bucket. Time is in any one unit. */
export class Allowance {
  private readonly burst: number;
  private readonly period: number;
  private spent = 0;
  private spentAt = -Infinity;

  /** Up to `burst` at once, and as many again in each `period`. */
  constructor(burst: number, period: number) {
    this.burst = burst;
    this.period = period;
  }

  /** False, taking nothing, if it is used up. */
  take(now: number): boolean {
    this.spent = Math.max(0, this.spent - ((now - this.spentAt) * this.burst) / this.period);
    this.spentAt = now;
    if (this.spent + 1 > this.burst) return false;
    this.spent++;
    return true;
  }

  /** Whether it has gone unused for so long that a new one would do as well. */
  isRested(now: number): boolean {
    return now - this.spentAt >= this.period;
  }
}
