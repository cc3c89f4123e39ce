import { existsSync, readFileSync } from 'node:fs';
import { caveatsOf, decodeReplay } from '../../shared/src/replay/replay-file.ts';
import { faultOf } from '../../shared/src/replay/replay-run.ts';
import type { Game } from '../../shared/src/rules/game.ts';
import { expect, it } from 'vitest';
import { goldenReplays } from './golden-replays.ts';

const ADVICE =
  'If you changed the rules on purpose, and have frozen those that you released (docs/replays.md), record the golden replays anew: npm run record-golden';

/** Always on today's rules, whichever the file names: frozen ones would hide the very change that this looks for. */
function problemWith(path: string, game: Game): string | undefined {
  if (!existsSync(path)) return 'It has not been recorded yet.';
  try {
    const replay = decodeReplay(readFileSync(path), [game]);
    return caveatsOf(replay)[0] ?? faultOf(replay);
  } catch (error) {
    return (error as Error).message;
  }
}

it.each(goldenReplays)('the golden replay of $name plays as recorded', ({ path, game }) => {
  const problem = problemWith(path, game);
  if (problem) expect.fail(`${path}\n${problem}\n${ADVICE} -- ${game.id}`);
});
