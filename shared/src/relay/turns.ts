/** One turn moves a room's cost by at most this factor, so a pause of the process makes no cheap room dear. */
const MAX_COST_STEP = 2;
const LEAST_COST = 1e-5;

/**
 * Decides whose turn it is among the rooms that have work. Half of the time goes to the cheapest of them, so
 * it never waits behind dear ones. The other half goes round them all, so none is starved.
 */
export class Turns {
  /** The one that has waited longest comes first. */
  private readonly waiting = new Set<number>();
  /** The share of a core that each room needs. One that has had no turn yet counts as the dearest. */
  private readonly costs = new Map<number, number>();
  /** How much more time the cheapest have had than the round. */
  private leadMs = 0;

  add(roomId: number): void {
    this.waiting.add(roomId);
  }

  /** Takes a room out of the queue. */
  next(): number | undefined {
    let [next] = this.waiting;
    const costOf = (roomId: number): number => this.costs.get(roomId) ?? Infinity;
    if (this.leadMs <= 0) for (const roomId of this.waiting) if (costOf(roomId) < costOf(next)) next = roomId;
    this.waiting.delete(next);
    return next;
  }

  /** Call after each turn, with what it took and how much of the match it ran. */
  charge(roomId: number, spentMs: number, matchMs: number): void {
    this.leadMs += this.leadMs <= 0 ? spentMs : -spentMs;
    if (matchMs === 0) return;
    const measured = Math.max(LEAST_COST, spentMs / matchMs);
    const cost = this.costs.get(roomId) ?? measured;
    this.costs.set(roomId, Math.min(Math.max(measured, cost / MAX_COST_STEP), cost * MAX_COST_STEP));
  }

  forget(roomId: number): void {
    this.waiting.delete(roomId);
    this.costs.delete(roomId);
  }
}
