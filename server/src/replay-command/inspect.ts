import {
  areHarmless,
  type Choice,
  chooseRules,
  doubtsRules,
  type Label,
  labelOf,
  type Patience,
  type Shelf,
} from '../../../shared/src/replay/choose-rules.ts';
import { FileError, type FileKind, kindOf } from '../../../shared/src/replay/container.ts';
import { gapsOf } from '../../../shared/src/replay/gaps.ts';
import { faultOf } from '../../../shared/src/replay/replay-run.ts';
import type { Match } from '../../../shared/src/rules/simulation.ts';
import { DIVERGED, FINE, type Outcome, UNUSABLE } from './outcome.ts';
import { writersOf } from './writers.ts';

/** What a look at a file found, and whether other rules might have done better. */
type Finding = Outcome & { readonly doubtsRules?: boolean };
type Look = (file: Uint8Array, choice: Choice, label: Label) => Finding;

export function verify(file: Uint8Array, shelf: Shelf): Promise<Outcome> {
  return onItsRules('replay', file, shelf, verifyReplay);
}

export function explainFile(file: Uint8Array, shelf: Shelf): Promise<Outcome> {
  // A replay holds checksums but no states, so all that it can tell is the frame.
  return kindOf(file) === 'replay'
    ? verify(file, shelf)
    : onItsRules('desync report', file, shelf, explainReport);
}

export function info(file: Uint8Array, shelf: Shelf): Promise<Outcome> {
  const kind = kindOf(file) ?? 'replay';
  // Any rules that can read the file will do, so it is not played through.
  return onItsRules(kind, file, shelf, kind === 'replay' ? describeReplay : describeReport, {
    playOn: () => false,
  });
}

export async function onItsRules(
  kind: FileKind,
  file: Uint8Array,
  shelf: Shelf,
  look: Look,
  patience: Patience = { maxSeconds: Infinity },
): Promise<Outcome> {
  const label = labelOf(kind, file);
  const choice = await chooseRules(file, label, shelf, patience);
  const { frozenPath, missing } = choice;
  const cure = `Freeze them from the commit that made it: npm run freeze -- ${label.gameId} --from COMMIT`;
  const advice = missing ? [missing, cure] : [];
  try {
    const { exitCode, lines, doubtsRules } = look(file, choice, label);
    const source = frozenPath ? [`Opened on the frozen rules ${frozenPath}.`] : [];
    return { exitCode, lines: [...lines, ...source, ...(doubtsRules ? advice : [])] };
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return { exitCode: UNUSABLE, lines: [error.message, ...advice] };
  }
}

/** Only a whole file whose every checksum holds is fine. */
function verifyReplay(file: Uint8Array, { reader, isVerified }: Choice): Finding {
  const replay = reader.decodeReplay(file, reader.games);
  const caveats = reader.caveatsOf(replay);
  const fault = isVerified ? undefined : faultOf(replay, reader.ReplayRun);
  const count = replay.frames.length;
  if (fault) return { exitCode: DIVERGED, lines: [...caveats, fault], doubtsRules: true };
  if (caveats.length === 0)
    return { exitCode: FINE, lines: [`Verified: all ${count} frames have the recorded checksums.`] };
  const doubtsRules = !areHarmless(caveats);
  const played = doubtsRules ? 'play without an error' : 'have the recorded checksums';
  return { exitCode: UNUSABLE, lines: [...caveats, `${count} frames ${played}.`], doubtsRules };
}

function explainReport(file: Uint8Array, { reader }: Choice): Finding {
  const report = reader.decodeDesyncReport(file, reader.games);
  const explanation = reader.explain(report, Infinity);
  const lines = [
    `A desync in ${report.match.game.id}, on ${report.userAgent}`,
    ...explanation,
    ...writersOf(report, reader, explanation),
  ];
  return { exitCode: DIVERGED, lines, doubtsRules: doubtsRules(lines) };
}

function describeReport(file: Uint8Array, { reader }: Choice, label: Label): Finding {
  const { match, frameSent, userAgent } = reader.decodeDesyncReport(file, reader.games);
  const facts = {
    file: 'desync report',
    ...factsOf(match, label),
    frame: frameSent.number,
    browser: userAgent,
  };
  return { exitCode: FINE, lines: tabulate(facts) };
}

function describeReplay(file: Uint8Array, { reader }: Choice, label: Label): Finding {
  const replay = reader.decodeReplay(file, reader.games);
  const { match, frames, names, loads = [] } = replay;
  const skipped = gapsOf(replay).map(([first, last]) => `frames ${first} to ${last}`);
  const joined = frames.flatMap(({ changes }) => changes.map(({ name }) => name));
  const facts = {
    file: `replay, ${file.length} bytes`,
    ...factsOf(match, label),
    frames: `${frames.length}, from ${frames[0].number}`,
    ...(skipped.length > 0 && { skips: skipped.join(', ') }),
    length: `${Number((frames.length / match.game.framesPerSecond).toFixed(1))} s`,
    players:
      [...new Set([...names, ...loads.flatMap((load) => load.names), ...joined])]
        .filter(Boolean)
        .join(', ') || 'none',
  };
  return { exitCode: FINE, lines: [...tabulate(facts), ...reader.caveatsOf(replay)] };
}

function factsOf(
  { game, seed, settings }: Match,
  { fingerprint, format }: Label,
): Record<string, string | number> {
  const changed = Object.entries(game.settings)
    .filter(
      ([name, { initial }]) =>
        name !== 'mode' && JSON.stringify(settings[name] ?? initial) !== JSON.stringify(initial),
    )
    .map(([name]) => name);
  return {
    rules: fingerprint ?? `not named (format ${format})`,
    game: game.id,
    ...(game.settings.mode && { mode: String(settings.mode ?? game.settings.mode.initial) }),
    seed,
    settings: changed.length > 0 ? `the defaults, except ${changed.join(', ')}` : 'the defaults',
  };
}

function tabulate(facts: Record<string, string | number>): string[] {
  return Object.entries(facts).map(([label, value]) => `${label.padEnd(10)}${value}`);
}
