import type { Game } from '@lockstep-arena/shared';
import type { Fingerprints } from '../../shared/src/rules/fingerprints.ts';
import { deferEngines } from '../../shared/src/state/engine.ts';

/** What a server plays. */
export interface Rulebook {
  readonly games: readonly Game[];
  readonly fingerprints: Fingerprints;
  /** A script that calls `answerRefereeRequests` with the same games. */
  readonly refereeWorker: URL;
}

/** It has the same name beside the source and in the build. */
const REFEREE_WORKER = new URL(`referee-worker${import.meta.url.slice(-3)}`, import.meta.url);

/** Every game, without the engines that its attachments need. */
export async function loadGames(): Promise<readonly Game[]> {
  deferEngines();
  return (await import('@lockstep-arena/shared/games/index.ts')).games;
}

export async function loadRulebook(fingerprints: Fingerprints): Promise<Rulebook> {
  return { games: await loadGames(), fingerprints, refereeWorker: REFEREE_WORKER };
}
