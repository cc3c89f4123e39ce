import type { Engine, Game } from '@lockstep-arena/shared';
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

/** Loads those that `loadGames` left out, and returns them. */
export async function loadEngines(game: Game | undefined): Promise<Engine[]> {
  const engines = Object.values(game?.layout.attachments ?? {}).flatMap(({ engine }) => engine ?? []);
  for (const engine of engines) await engine();
  return engines;
}

export async function loadRulebook(fingerprints: Fingerprints): Promise<Rulebook> {
  return { games: await loadGames(), fingerprints, refereeWorker: REFEREE_WORKER };
}
