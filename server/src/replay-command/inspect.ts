import { kindOf } from '../../../shared/src/replay/container.ts';
import { decodeDesyncReport } from '../../../shared/src/replay/desync-report.ts';
import { explain } from '../../../shared/src/replay/explain.ts';
import { caveatsOf, decodeReplay, gapsOf } from '../../../shared/src/replay/replay-file.ts';
import { faultOf } from '../../../shared/src/replay/replay-run.ts';
import type { Game } from '../../../shared/src/rules/game.ts';
import type { Match } from '../../../shared/src/rules/simulation.ts';
import { DIVERGED, FINE, type Outcome, UNUSABLE } from './outcome.ts';

/** Only a whole file whose every checksum holds is fine. */
export function verify(file: Uint8Array, games: readonly Game[]): Outcome {
  const replay = decodeReplay(file, games);
  const caveats = caveatsOf(replay);
  const fault = faultOf(replay);
  const count = replay.frames.length;
  if (fault) return { exitCode: DIVERGED, lines: [...caveats, fault] };
  if (caveats.length === 0)
    return { exitCode: FINE, lines: [`Verified: all ${count} frames have the recorded checksums.`] };
  const played = replay.projection ? 'have the recorded checksums' : 'play without an error';
  return { exitCode: UNUSABLE, lines: [...caveats, `${count} frames ${played}.`] };
}

export function explainFile(file: Uint8Array, games: readonly Game[]): Outcome {
  // A replay holds checksums but no states, so all that it can tell is the frame.
  if (kindOf(file) === 'replay') return verify(file, games);
  const report = decodeDesyncReport(file, games);
  return {
    exitCode: DIVERGED,
    lines: [`A desync in ${report.match.game.id}, on ${report.userAgent}`, ...explain(report, Infinity)],
  };
}

export function info(file: Uint8Array, games: readonly Game[]): Outcome {
  if (kindOf(file) === 'desync report') {
    const { match, frameSent, userAgent } = decodeDesyncReport(file, games);
    const facts = { file: 'desync report', ...factsOf(match), frame: frameSent.number, browser: userAgent };
    return { exitCode: FINE, lines: tabulate(facts) };
  }
  const replay = decodeReplay(file, games);
  const { match, frames, names, loads } = replay;
  const skipped = gapsOf(replay).map(([first, last]) => `frames ${first} to ${last}`);
  const joined = frames.flatMap(({ changes }) => changes.map(({ name }) => name));
  const facts = {
    file: `replay, ${file.length} bytes`,
    ...factsOf(match),
    frames: `${frames.length}, from ${frames[0].number}`,
    ...(skipped.length > 0 && { skips: skipped.join(', ') }),
    length: `${Number((frames.length / match.game.framesPerSecond).toFixed(1))} s`,
    players:
      [...new Set([...names, ...loads.flatMap((load) => load.names), ...joined])]
        .filter(Boolean)
        .join(', ') || 'none',
  };
  return { exitCode: FINE, lines: [...tabulate(facts), ...caveatsOf(replay)] };
}

function factsOf({ game, seed, settings }: Match): Record<string, string | number> {
  const changed = Object.entries(game.settings)
    .filter(
      ([name, { initial }]) =>
        name !== 'mode' && JSON.stringify(settings[name] ?? initial) !== JSON.stringify(initial),
    )
    .map(([name]) => name);
  return {
    game: game.id,
    ...(game.settings.mode && { mode: String(settings.mode ?? game.settings.mode.initial) }),
    seed,
    settings: changed.length > 0 ? `the defaults, except ${changed.join(', ')}` : 'the defaults',
  };
}

function tabulate(facts: Record<string, string | number>): string[] {
  return Object.entries(facts).map(([label, value]) => `${label.padEnd(10)}${value}`);
}
