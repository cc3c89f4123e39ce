import { defineGame, int, list, table } from '../index.ts';
import type { GameFacts } from '../rules/game.ts';
import { makeTestGame } from './test-game.ts';

/**
 * The test game, with more for the network to carry: 20 bytes of state for each row, of which 16 are noise
 * that cannot be compressed, and a command of any size.
 */
export function makeHeavyGame(rowCount: number, facts: Partial<GameFacts> = {}) {
  const light = makeTestGame(facts);
  const { id, seats, framesPerSecond, ticksPerFrame, input, settings, events } = light;
  const ballast = table(rowCount, { a: int(), b: int(), c: int(), d: int() });
  return defineGame({
    id,
    seats,
    framesPerSecond,
    ticksPerFrame,
    input,
    settings,
    events: { ...events, said: { seat: int(0, 31), mark: int(0) } },
    commands: { say: { mark: int(0), padding: list(int(), 2400) } },
    state: { ...light.state, ballast },
    setup(state, { random }) {
      const noise = (): number => random.bits() | 0;
      for (let row = 0; row < rowCount; row++)
        state.ballast.add({ a: noise(), b: noise(), c: noise(), d: noise() });
    },
    step(state, tick) {
      light.rules.step(state, tick as never);
      for (const command of tick.commands) tick.emit('said', command);
    },
  });
}

export type HeavyGame = ReturnType<typeof makeHeavyGame>;

/** Makes a `say` about four bytes longer for each word. */
export function padding(wordCount: number): number[] {
  return Array.from({ length: wordCount }, (_, index) => Math.imul(index * index + 1, 0x9e3779b1));
}
