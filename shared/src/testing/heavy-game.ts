import { defineGame, int, table } from '../index.ts';
import type { GameFacts } from '../rules/game.ts';
import { makeTestGame, type testGame } from './test-game.ts';

/** The test game, with 20 bytes more of state for each row. Four fifths of that is noise, which cannot be compressed. */
export function makeHeavyGame(rowCount: number, facts: Partial<GameFacts> = {}): typeof testGame {
  const light = makeTestGame(facts);
  if (rowCount === 0) return light;
  const { id, seats, framesPerSecond, ticksPerFrame, input, settings, events } = light;
  const ballast = table(rowCount, { a: int(), b: int(), c: int(), d: int() });
  const heavy = defineGame({
    ...{ id, seats, framesPerSecond, ticksPerFrame, input, settings, events },
    state: { ...light.state, ballast },
    setup(state, { random }) {
      const noise = (): number => random.bits() | 0;
      for (let row = 0; row < rowCount; row++)
        state.ballast.add({ a: noise(), b: noise(), c: noise(), d: noise() });
    },
    step: (state, tick) => light.rules.step(state, tick),
  });
  return heavy as unknown as typeof testGame;
}
