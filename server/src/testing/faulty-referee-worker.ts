import type { Game } from '@lockstep-arena/shared/rules/game.ts';
import { answerRefereeRequests } from '../referee-loop.ts';
import { KILL_CHANNEL, quickGame, REFEREE_FAULTS } from './test-rules.ts';

const DAWDLE_MS = 2000;

function sleep(durationMs: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, durationMs);
}

function misbehave(fault: unknown): void {
  if (fault === REFEREE_FAULTS.crash) process.exit(1);
  if (fault === REFEREE_FAULTS.dawdle) sleep(DAWDLE_MS);
  if (fault === REFEREE_FAULTS.hang) for (;;) sleep(1);
}

const faultyGame: Game = {
  ...quickGame,
  rules: {
    step(state, tick) {
      if (tick.number === 5) misbehave(tick.settings.throwAtTick);
      quickGame.rules.step(state, tick);
    },
  },
};

new BroadcastChannel(KILL_CHANNEL).onmessage = () => process.exit(1);
answerRefereeRequests([faultyGame]);
