import type { Allowance } from './allowance.ts';
import type { Claims } from './claims.ts';
import type { Peer } from './peer.ts';

/** One connection in a room. */
export interface Member {
  readonly peer: Peer;
  /** Undefined for a spectator. */
  readonly seat: number | undefined;
  readonly pageId: string | undefined;
  /** A state or a run of old frames costs far more to send than to ask for. */
  readonly stateRequests: Allowance;
  claims: Claims;
  heardAtFrame: number;
  roundTripMs: number;
  /** Set once it is told of a desync. Its checksums mean nothing until it is repaired. */
  isDiverged: boolean;
  /** Set while it waits for a state at this frame or later. */
  repairFrame?: number;
}
