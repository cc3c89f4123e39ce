import type { Game } from '../../../shared/src/rules/game.ts';
import { answerRefereeRequests } from '../referee/loop.ts';
import { cpuMs } from '../referee/meter.ts';
import { campGame } from '../../../shared/src/testing/camp-game.ts';
import { clubGame } from '../../../shared/src/testing/club-game.ts';
import {
  commandGame,
  heavyGame,
  lastingRaceGame,
  quickGame,
  raceGame,
  REFEREE_FAULTS,
} from './test-rules.ts';

const DAWDLE_MS = 2000;
/** For each tick, of which there are 30 a second. */
const LABOUR_MS = 20;
const hoard: unknown[] = [];

function sleep(durationMs: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, durationMs);
}

function burn(cpuTimeMs: number): void {
  for (const endMs = cpuMs() + cpuTimeMs; cpuMs() < endMs;);
}

function misbehave(fault: unknown): void {
  if (fault === REFEREE_FAULTS.crash) process.exit(1);
  if (fault === REFEREE_FAULTS.dawdle) sleep(DAWDLE_MS);
  if (fault === REFEREE_FAULTS.hang) burn(Infinity);
  if (fault === REFEREE_FAULTS.block) sleep(Infinity);
  if (fault === REFEREE_FAULTS.fillHeap) for (;;) hoard.push(hoard.length);
  if (fault === REFEREE_FAULTS.fillBuffers) for (;;) hoard.push(new Uint8Array(1e6).fill(1));
}

const faultyGame: Game = {
  ...quickGame,
  rules: {
    step(state, tick) {
      if (tick.number === 5) misbehave(tick.settings.throwAtTick);
      if (tick.settings.throwAtTick === REFEREE_FAULTS.leak) hoard.push(new Uint8Array(3e6).fill(1));
      if (tick.settings.throwAtTick === REFEREE_FAULTS.labour) burn(LABOUR_MS);
      quickGame.rules.step(state, tick);
    },
  },
};

answerRefereeRequests([faultyGame, heavyGame, commandGame, clubGame, raceGame, lastingRaceGame, campGame]);
