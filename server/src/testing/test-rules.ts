import { makeHeavyGame } from '@lockstep-arena/shared/testing/heavy-game.ts';
import { makeTestGame } from '@lockstep-arena/shared/testing/test-game.ts';
import type { Rulebook } from '../relay-node.ts';
import { clubGame } from './club-game.ts';

/** At the highest frame rate, as these tests run in real time. */
export const quickGame = makeTestGame({ framesPerSecond: 30, ticksPerFrame: 1 });

/** Its state is 2 MB, and 1.7 MB compressed. */
export const heavyGame = makeHeavyGame(100_000, { id: 'heavy', framesPerSecond: 10 });

export const commandGame = makeHeavyGame(1, { id: 'commands', framesPerSecond: 30 });

export const TEST_RULEBOOK: Rulebook = {
  games: [quickGame, heavyGame, commandGame, clubGame],
  fingerprint: 'test',
  refereeWorker: new URL('faulty-referee-worker.ts', import.meta.url),
};

/** Values of `throwAtTick` that no match reaches. They make the referee's copy of the rules misbehave. */
export const REFEREE_FAULTS = {
  hang: 900_001,
  crash: 900_002,
  dawdle: 900_003,
  fillHeap: 900_004,
  fillBuffers: 900_005,
  leak: 900_006,
  labour: 900_007,
} as const;
