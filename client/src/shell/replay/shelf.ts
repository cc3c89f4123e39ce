import frozenFiles from 'virtual:frozen-rules';
import { type Choice, chooseRules, type Label } from '../../../../shared/src/replay/choose-rules.ts';
import { fingerprintOf, type Fingerprints } from '../../../../shared/src/rules/fingerprints.ts';
import type { Game } from '../../../../shared/src/rules/game.ts';
import { words } from '../../words/index.ts';
import { LoadFailure, loading } from '../loading/load-failure.ts';

declare const BUILT_FINGERPRINTS: Fingerprints;

const SLICE_MS = 50;

/** Finds the rules that a file opens on, and leaves the page time to draw meanwhile. `game` is today's. */
export function rulesFor(
  file: Uint8Array,
  label: Label,
  game: Game,
  cancelled: AbortSignal,
): Promise<Choice> {
  const downloads = Object.entries(frozenFiles).map(([path, load]) => [
    path,
    () => loading(words.frozenRules(path), load()),
  ]);
  const shelf = {
    games: [game],
    fingerprintOf: (id: string) => fingerprintOf(BUILT_FINGERPRINTS, id),
    frozen: Object.fromEntries(downloads),
  };
  let sliceEndMs = performance.now() + SLICE_MS;
  async function playOn(): Promise<boolean> {
    if (performance.now() < sliceEndMs) return true;
    await new Promise((resolve) => setTimeout(resolve));
    cancelled.throwIfAborted();
    sliceEndMs = performance.now() + SLICE_MS;
    return true;
  }
  return chooseRules(file, label, shelf, { playOn }).catch((error: Error) =>
    // That one offers to try again.
    Promise.reject(error.cause instanceof LoadFailure ? error.cause : error),
  );
}
