import { REFEREE_WORKER } from './referee-process.ts';
import type { Rulebook } from './relay-node.ts';

export async function loadRulebook(fingerprint: string): Promise<Rulebook> {
  const { games } = await import('@lockstep-arena/shared/games/index.ts');
  return { games, fingerprint, refereeWorker: REFEREE_WORKER };
}
