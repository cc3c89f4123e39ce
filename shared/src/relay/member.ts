import type { Allowance } from './allowance.ts';
import type { Claims } from './claims.ts';
import type { Peer } from './peer.ts';
import type { Identity } from './people.ts';
import type { StateUpload } from './state-upload.ts';

export type MemberPhase =
  /** It waits for a recent state. */
  | { readonly name: 'joining'; readonly sinceFrame: number }
  | { readonly name: 'loading'; readonly upload: StateUpload }
  /** Only in this phase do its checksums mean anything. */
  | { readonly name: 'playing'; readonly claims: Claims }
  /** It has been told of a desync. */
  | { readonly name: 'diverged' }
  /** It plays on its page's simulation, and so never has a state or checksums. */
  | { readonly name: 'guest' }
  | { readonly name: 'repairing'; readonly atLeastFrame: number };

/** A peer that has been let into a room. */
export interface Member extends Identity {
  readonly peer: Peer;
  /** These two are undefined for a spectator. */
  readonly seat: number | undefined;
  readonly stayId: string | undefined;
  readonly pageId: string | undefined;
  /** A state or a run of old frames costs far more to send than to ask for. */
  readonly stateRequests: Allowance;
  phase: MemberPhase;
  /** By `seats.time`. */
  heardAt: number;
  /** As it was last told. */
  maySetPace: boolean;
  roundTripMs: number;
}

/** Whether two connections are one page's, in one stay in a seat. */
export function isSamePage(a: Page, b: Page): boolean {
  return a.stayId !== undefined && a.stayId === b.stayId && a.pageId === b.pageId;
}

export type Page = Pick<Member, 'stayId' | 'pageId'>;
