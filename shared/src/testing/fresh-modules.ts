import type { Game } from '../rules/game.ts';
import { Simulation } from '../rules/simulation.ts';
import { diffSnapshots, showDifference } from '../state/diff.ts';
import { modesOf } from './modes.ts';
import { randomRecording } from './random-recording.ts';
import type { TestPlan } from './test-plan.ts';

const SECONDS = 30;

/**
 * Two simulations in one program share whatever the rules' modules keep, such as a memoized function. So this
 * joins each mode halfway with rules that were loaded again, as a late joiner's page does.
 */
export async function syncTestWithFreshModules(
  loadAgain: () => Promise<Game>,
  { script, player }: TestPlan = {},
): Promise<void> {
  for (const { game, settings } of modesOf(await loadAgain())) {
    const { match, frames } = randomRecording(game, { settings, script, player, seconds: SECONDS });
    const early = new Simulation({ ...match, game: await loadAgain() });
    const late = new Simulation({ ...match, game: await loadAgain() });
    for (const frame of frames.splice(0, frames.length >> 1)) early.step(frame);
    late.restore(early.snapshot());
    for (const frame of frames) {
      early.step(frame);
      late.step(frame);
      if (late.checksum() === early.checksum()) continue;
      const [difference] = diffSnapshots(game.layout, late.snapshot(), early.snapshot());
      throw new Error(
        `frame ${frame.number}: ${showDifference(difference)}\nA late joiner differs from someone who played from the start. ` +
          'A module keeps a value, such as a cache in a closure. Declare it, or look it up by all the state that it depends on.',
      );
    }
    early.dispose();
    late.dispose();
  }
}
