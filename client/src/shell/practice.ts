// Offline practice is the way on when the site has gone, so what it needs is fetched while the site is there.
import type { GameLibrary } from './game-library.ts';
import { hasLoaded, loading } from './load-failure.ts';

const WHAT = 'Offline practice';

let hasAsked = false;

export function loadPractice(): Promise<typeof import('../net/offline-relay.ts')> {
  return loading(WHAT, import('../net/offline-relay.ts'));
}

/** A failure is told when the player chooses to practise, and not before. */
export function keepPracticeInHand(): void {
  if (!hasAsked) loadPractice().catch(() => {});
  hasAsked = true;
}

export function isPracticeInHand(library: GameLibrary, gameId: string): boolean {
  return hasLoaded(WHAT) && library.ready(gameId) !== undefined;
}
