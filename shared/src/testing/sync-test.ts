import { Random } from '../math/random.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import { chooseSettings } from '../rules/settings.ts';
import { RulesError, Simulation } from '../rules/simulation.ts';
import { diffSnapshots, showDifference } from '../state/diff.ts';
import { Coverage } from './coverage.ts';
import { modesOf } from './modes.ts';
import { testFrames } from './test-frames.ts';
import type { TestMatchOptions, TestPlan } from './test-plan.ts';

// Every engine has it, but the language's own library does not declare it.
declare const console: { warn(text: string): void };

const DECLARE_IT =
  'The rules keep a value outside the declared state, such as a cache made in prepare(), or read one from the machine. Declare it.';
const CAUSES = {
  setup: `Two simulations started differently from one seed. ${DECLARE_IT}`,
  fresh: `A fresh simulation, restored from the frame before, differs from the unbroken run. ${DECLARE_IT}`,
  again: `The same frame, run twice from one snapshot, ended differently. ${DECLARE_IT}`,
  scrambled: 'The result depends on what a buffer held before. Write each word in a tick before reading it.',
};

/**
 * Plays inputs, commands, joins and leaves, and checks that each frame follows from the declared state alone.
 * Throws an error that names the first frame and field for which that is not so. What it never reached, and
 * so could not check, it returns and prints.
 */
export function syncTest<G extends Game>(
  game: G,
  options: TestMatchOptions<G> = {},
): { unreached: string[] } {
  const coverage = new Coverage(game);
  checkCrowdedAndAlone(game, options as object, coverage);
  const { unreached } = coverage;
  if (unreached.length > 0) console.warn(neverReached(game, unreached));
  return { unreached };
}

/** Runs the sync test on each mode and each scene. Together they must reach all that the game declares. */
export function syncTestWholeGame(
  game: Game,
  { script, player, scenes = [], unreachable = [] }: TestPlan = {},
): void {
  const coverage = new Coverage(game);
  for (const { settings } of modesOf(game))
    checkCrowdedAndAlone(game, { settings, script, player }, coverage);
  for (const scene of scenes) checkMatch(game, { script, player, ...scene }, coverage);
  const missed = coverage.unreached.filter((label) => !unreachable.includes(label));
  if (missed.length > 0) throw new Error(neverReached(game, missed));
}

function neverReached({ id }: Game, labels: readonly string[]): string {
  return [
    `The sync test of ${id} never reached these, so it could not check the rules behind them:`,
    ...labels.map((label) => `  ${label}`),
    `Give it a script, a player or a scene that does, in shared/src/games/${id}/test-plan.ts. See docs/determinism.md.`,
    'List what the game has no use for under `unreachable` there, written as above.',
  ].join('\n');
}

function checkCrowdedAndAlone(game: Game, options: TestMatchOptions, coverage: Coverage): void {
  checkMatch(game, options, coverage);
  // Bots, and whatever else fills in for missing players, may never run in a crowded match.
  checkMatch(game, { ...options, seats: 1 }, coverage);
}

function checkMatch(game: Game, options: TestMatchOptions, coverage: Coverage): void {
  const { seed = 1, seconds = 20, settings = {}, seats } = options;
  const match = { game, seed, settings: chooseSettings(game.settings, settings) };
  const unbroken = new Simulation(match);
  const start = unbroken.store.snapshot();
  const noise = Random.fromSeed(seed);

  function check(difference: string | undefined, frame: number, cause: keyof typeof CAUSES): void {
    if (!difference) return;
    const again = JSON.stringify({ seed, seconds, settings, seats });
    const plan = options.script || options.player ? ', with the same script and player' : '';
    throw new Error(
      `frame ${frame}: ${difference}\n${CAUSES[cause]}\nTo repeat it: syncTest(game, ${again})${plan}`,
    );
  }

  const second = new Simulation(match);
  const [atStart] = diffSnapshots(game.layout, second.store.snapshot(), start);
  second.dispose();
  check(atStart && showDifference(atStart), 0, 'setup');
  coverage.noteState(unbroken.store);

  for (const frame of testFrames(unbroken, { ...options, seconds })) {
    const before = unbroken.snapshot();
    const emitted = unbroken.step(frame, () => coverage.noteState(unbroken.store));
    for (const event of emitted) coverage.noteEvent(event);
    const events = emitted.map((event) => JSON.stringify(event));
    // As from a save: whatever `setup` left outside the state is missing.
    const fresh = new Simulation(match, undefined, before);
    for (const trial of ['fresh', 'again', 'scrambled'] as const) {
      if (trial === 'scrambled' && fresh.buffers.length === 0) continue;
      if (trial !== 'fresh') fresh.load(before);
      if (trial === 'scrambled') for (const buffer of fresh.buffers) scramble(buffer, noise);
      check(firstDifference(fresh, frame, unbroken, events), frame.number, trial);
    }
    fresh.dispose();
  }
  unbroken.dispose();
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
