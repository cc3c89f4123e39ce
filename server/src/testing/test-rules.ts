import { array, defineGame, int } from '@lockstep-arena/shared';
import { makeHeavyGame } from '../../../shared/src/testing/heavy-game.ts';
import { TEST_FINGERPRINTS } from '../../../shared/src/testing/test-fingerprints.ts';
import { makeTestGame } from '../../../shared/src/testing/test-game.ts';
import type { Rulebook } from '../rulebook.ts';
import { campGame } from '../../../shared/src/testing/camp-game.ts';
import { clubGame } from '../../../shared/src/testing/club-game.ts';
// oxlint-disable-next-line lockstep/no-module-import -- Only tests load this file.
import { lastingRaceGame, raceGame } from '../../../shared/src/modules/lobby/test-race.ts';

/** At the highest frame rate, as these tests run in real time. */
export const quickGame = makeTestGame({ framesPerSecond: 30, ticksPerFrame: 1 });

/** Its state is 2 MB, compressed or not. */
export const heavyGame = defineGame({
  id: 'heavy',
  seats: 4,
  framesPerSecond: 10,
  input: { move: int(-7, 7) },
  // Arrays, since making as many rows would stall the relays that share a test's process with its clients.
  state: { first: array(250_000, int()), second: array(250_000, int()), moved: int() },
  setup({ first, second }, { random }) {
    for (const noise of [first, second])
      for (let index = 0; index < noise.length; index++) noise[index] = random.bits() | 0;
  },
  step: (state, { inputs }) => void (state.moved += inputs[0].move),
});

export const commandGame = makeHeavyGame(1, { id: 'commands', framesPerSecond: 30 });

export const TEST_RULEBOOK: Rulebook = {
  games: [quickGame, heavyGame, commandGame, clubGame, raceGame],
  fingerprints: TEST_FINGERPRINTS,
  refereeWorker: new URL('faulty-referee-worker.ts', import.meta.url),
};

export const LASTING_RULEBOOK: Rulebook = {
  ...TEST_RULEBOOK,
  games: [campGame, quickGame, lastingRaceGame],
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
  block: 900_008,
} as const;

export { lastingRaceGame, raceGame };
