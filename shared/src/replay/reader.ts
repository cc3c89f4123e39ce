import type { Game } from '../rules/game.ts';
import { Simulation } from '../rules/simulation.ts';
import { decodeDesyncReport } from './desync-report.ts';
import { explain } from './explain.ts';
import { caveatsOf, decodeReplay } from './replay-file.ts';
import { ReplayRun } from './replay-run.ts';

const TODAYS = { decodeReplay, caveatsOf, ReplayRun, Simulation, decodeDesyncReport, explain };

/**
 * Rules with the code that reads and runs their files: today's, or the exports of a frozen file. A frozen file never
 * changes, so use only what every release has had. Of a replay, that is what a `Recording` must have.
 */
export type Reader = typeof TODAYS & { readonly games: readonly Game[] };

export function todaysReader(games: readonly Game[]): Reader {
  return { ...TODAYS, games };
}
