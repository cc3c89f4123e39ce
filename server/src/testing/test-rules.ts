import { makeTestGame } from '@lockstep-arena/shared/testing/test-game.ts';
import type { Rulebook } from '../relay-node.ts';

/** At the highest frame rate, as these tests run in real time. */
export const quickGame = makeTestGame({ framesPerSecond: 30, ticksPerFrame: 1 });

export const TEST_RULEBOOK: Rulebook = {
  games: [quickGame],
  fingerprint: 'test',
  refereeWorker: new URL('faulty-referee-worker.ts', import.meta.url),
};

/** Values of `throwAtTick` that no match reaches. They make the referee's copy of the rules misbehave. */
export const REFEREE_FAULTS = { hang: 900_001, crash: 900_002, dawdle: 900_003 } as const;

/** A message on this BroadcastChannel ends the referee's thread, through no fault of any room. */
export const KILL_CHANNEL = 'kill-referee';
