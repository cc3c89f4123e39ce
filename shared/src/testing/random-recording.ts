import type { Recording } from '../lockstep/recorder.ts';
import type { Game } from '../rules/game.ts';
import { chooseSettings } from '../rules/settings.ts';
import { Simulation } from '../rules/simulation.ts';
import { type RandomMatchOptions, randomFrames } from './random-frames.ts';

/** Plays random frames, and keeps what a replay needs. */
export function randomRecording(
  game: Game,
  { seed = 1, seconds = 60, settings = {} }: RandomMatchOptions = {},
): Recording {
  const match = { game, seed, settings: chooseSettings(game.settings, settings) };
  const simulation = new Simulation(match);
  const frames = randomFrames(game, seed, Math.ceil(seconds * game.framesPerSecond));
  const checksums = frames.map((frame) => {
    simulation.step(frame);
    return simulation.checksum();
  });
  return { match, start: undefined, names: new Array<string>(game.seats).fill(''), frames, checksums };
}
