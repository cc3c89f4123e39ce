import type { Recording } from '../lockstep/recorder.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import { chooseSettings } from '../rules/settings.ts';
import { Simulation } from '../rules/simulation.ts';
import { testFrames } from './test-frames.ts';
import type { TestMatchOptions } from './test-plan.ts';

/** Plays a match at random, or by a game's own script and player, and keeps what a replay needs. */
export function randomRecording(game: Game, options: TestMatchOptions = {}): Recording {
  const { seed = 1, seconds = 60, settings = {} } = options;
  const match = { game, seed, settings: chooseSettings(game.settings, settings) };
  const simulation = new Simulation(match);
  const frames: Frame[] = [];
  const checksums: number[] = [];
  for (const frame of testFrames(simulation, { ...options, seconds })) {
    simulation.step(frame);
    frames.push(frame);
    checksums.push(simulation.checksum());
  }
  simulation.dispose();
  return { match, start: undefined, names: new Array<string>(game.seats).fill(''), frames, checksums };
}
