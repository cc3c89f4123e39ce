import { Random } from '../math/random.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import { chooseSettings } from '../rules/settings.ts';
import { RulesError, Simulation } from '../rules/simulation.ts';
import { diffSnapshots, showDifference } from '../state/snapshot.ts';
import { type RandomMatchOptions, randomFrames } from './random-frames.ts';

const DECLARE_IT =
  'The rules keep a value outside the declared state, or read one from the machine. Declare it.';
const CAUSES = {
  setup: `Two simulations started differently from one seed. ${DECLARE_IT}`,
  fresh: `A fresh simulation, restored from the frame before, differs from the unbroken run. ${DECLARE_IT}`,
  again: `The same frame, run twice from one snapshot, ended differently. ${DECLARE_IT}`,
  scrambled: 'The result depends on what a buffer held before. Write each word in a tick before reading it.',
};

/**
 * Plays random inputs, joins and leaves, and checks that each frame follows from the declared state alone.
 * Throws an error that names the first frame and field for which that is not so.
 */
export function syncTest(game: Game, options: RandomMatchOptions = {}): void {
  checkMatch(game, game.seats, options);
  // Bots, and whatever else fills in for missing players, may never run in a crowded match.
  checkMatch(game, 1, options);
}

function checkMatch(
  game: Game,
  seatCount: number,
  { seed = 1, seconds = 20, settings = {} }: RandomMatchOptions,
): void {
  const match = { game, seed, settings: chooseSettings(game.settings, settings) };
  const unbroken = new Simulation(match);
  const start = unbroken.snapshot();
  const noise = Random.fromSeed(seed);

  function check(difference: string | undefined, frame: number, cause: keyof typeof CAUSES): void {
    if (!difference) return;
    const options = JSON.stringify({ seed, seconds, settings });
    throw new Error(
      `frame ${frame}: ${difference}\n${CAUSES[cause]}\nTo repeat it: syncTest(game, ${options})`,
    );
  }

  const [atStart] = diffSnapshots(game.layout, new Simulation(match).snapshot(), start);
  check(atStart && showDifference(atStart), 0, 'setup');

  for (const frame of randomFrames(game, seed, Math.ceil(seconds * game.framesPerSecond), seatCount)) {
    const before = unbroken.snapshot();
    const events = unbroken.step(frame).map((event) => JSON.stringify(event));
    const fresh = new Simulation(match);
    for (const trial of ['fresh', 'again', 'scrambled'] as const) {
      fresh.store.load(before);
      if (trial === 'scrambled') for (const buffer of fresh.buffers) scramble(buffer, noise);
      check(firstDifference(fresh, frame, unbroken, events), frame.number, trial);
    }
  }
}

function scramble(buffer: Int32Array, noise: Random): void {
  for (let index = 0; index < buffer.length; index++) buffer[index] = noise.bits();
}

/** Runs the frame, and compares state and events with those of a simulation that has run it already. */
function firstDifference(
  simulation: Simulation,
  frame: Frame,
  expected: Simulation,
  expectedEvents: readonly string[],
): string | undefined {
  let events: string[];
  try {
    events = simulation.step(frame).map((event) => JSON.stringify(event));
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return String(error.cause);
  }
  if (simulation.checksum() !== expected.checksum()) {
    return showDifference(
      diffSnapshots(simulation.store.layout, simulation.snapshot(), expected.snapshot())[0],
    );
  }
  for (let index = 0; index < Math.max(events.length, expectedEvents.length); index++) {
    const [ours = 'none', theirs = 'none'] = [events[index], expectedEvents[index]];
    if (ours !== theirs) return showDifference({ path: 'event', actual: ours, expected: theirs });
  }
  return undefined;
}
