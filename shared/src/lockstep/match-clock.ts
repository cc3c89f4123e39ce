/** Time as the match feels it: it follows the room's speed, and stands still in a pause. By it, frames come evenly. */
export class MatchClock {
  private rate = 1;
  private sinceMs = 0;
  private sinceMatchMs = 0;

  at(nowMs: number): number {
    return this.sinceMatchMs + (nowMs - this.sinceMs) * this.rate;
  }

  setRate(rate: number, nowMs: number): void {
    this.sinceMatchMs = this.at(nowMs);
    this.sinceMs = nowMs;
    this.rate = rate;
  }
}
