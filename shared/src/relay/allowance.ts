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

  has(now: number, amount = 1): boolean {
    return this.spentBy(now) + amount <= this.burst;
  }

  /** False, taking nothing, if it is used up. */
  take(now: number, amount = 1): boolean {
    const isAllowed = this.has(now, amount);
    this.spent = this.spentBy(now) + (isAllowed ? amount : 0);
    this.spentAt = now;
    return isAllowed;
  }

  /** Whether it has gone unused for so long that a new one would do as well. */
  isRested(now: number): boolean {
    return now - this.spentAt >= this.period;
  }

  private spentBy(now: number): number {
    return Math.max(0, this.spent - ((now - this.spentAt) * this.burst) / this.period);
  }
}
