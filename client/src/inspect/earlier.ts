// What the inspector's "What changed?" compares a live match's rules with.
import type { Earlier } from '@lockstep-arena/shared/inspect';
import type { Recording } from '../../../shared/src/lockstep/recorder.ts';

export let earlier: Earlier | Recording | undefined;

/** Call after an edit. A recording needs its rules still loaded; `earlierOf` makes what outlasts a reload. */
export function offerEarlier(played: Earlier | Recording): void {
  earlier = played;
}
