import { PIECE_BYTES } from '../protocol/messages.ts';
import type { Peer } from './peer.ts';

/** Far less than Redis will hold for a relay that passes clients on. */
const SHARED_BYTES = 1_000_000;
const PERIOD_MS = 1000;

/** How much of a state, or of old frames, one client may have under way. A crowd of them gets less each. */
export class BurstShare {
  private readonly maxBytes: number;
  /** Who has asked in this period. A client that stops reading stops asking, and costs the others nothing. */
  private readonly askers = new Set<Peer>();
  private lastCount = 0;
  private startMs = -Infinity;

  constructor(maxBytes: number) {
    this.maxBytes = maxBytes;
  }

  bytesFor(peer: Peer): number {
    const count = Math.max(this.askers.add(peer).size, this.lastCount);
    return Math.min(this.maxBytes, Math.max(2 * PIECE_BYTES, SHARED_BYTES / count));
  }

  advance(nowMs: number): void {
    if (nowMs - this.startMs < PERIOD_MS) return;
    this.startMs = nowMs;
    this.lastCount = this.askers.size;
    this.askers.clear();
  }
}
