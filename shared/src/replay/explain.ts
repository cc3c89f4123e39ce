import type { DesyncEvidence } from '../lockstep/history.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import { RulesError, Simulation } from '../rules/simulation.ts';
import { type Difference, diffSnapshots, showDifference } from '../state/diff.ts';
import { SnapshotError } from '../state/snapshot.ts';
import type { Snapshot } from '../state/store.ts';
import type { Projection } from './projection.ts';

const MAX_FIELDS_SHOWN = 12;
/** As much of a match as a page can play again without seeming to hang. */
const QUICK_SECONDS = 60;
const SUSPECT_A_CACHE =
  'suspect a cache: something that prepare() made, or a module keeps, has gone stale for those who played from the start. ' +
  'Declare it as state, or look it up by the state that it depends on. The sync test finds it, once it reaches that far.';

type Evidence = DesyncEvidence & { readonly projection?: Projection };

/** Runs the bad frame again here, and says in lines of text what differed: the inputs or the rules, and the fields. */
export function explain(evidence: Evidence, maxSecondsPlayed = QUICK_SECONDS): string[] {
  const { match, frameHere, frameSent } = evidence;
  const { number } = frameSent;
  const inputs = diffFrames(match.game, frameHere, frameSent);
  const lines =
    inputs.length > 0
      ? [
          `The first frame that differs is ${number}. The inputs differed: the frame changed on its way from the relay.`,
          ...listed(number, inputs.map(showDifference)),
        ]
      : [`The first frame that differs is ${number}. The inputs were the same, so the rules differed.`];
  let simulation: Simulation | undefined;
  try {
    simulation = new Simulation(match, 'lenient');
    return [...lines, ...explainState(evidence, simulation, inputs.length === 0, maxSecondsPlayed)];
  } catch (error) {
    if (error instanceof RulesError || error instanceof SnapshotError) return [...lines, error.message];
    throw error;
  } finally {
    simulation?.dispose();
  }
}

/** Attachments are in no state that a client keeps, so they are made by playing its recording. */
function goToFrameBefore(evidence: Evidence, simulation: Simulation, maxSeconds: number): boolean {
  const { match, before, recording, frameSent } = evidence;
  const frames = recording?.frames.filter(({ number }) => number < frameSent.number);
  if (!frames || frames.length > maxSeconds * match.game.framesPerSecond) {
    simulation.restore(before);
    return !match.game.layout.hasAttachments;
  }
  if (recording?.start) simulation.restore(recording.start);
  for (const frame of frames) simulation.step(frame);
  return true;
}

function explainState(
  evidence: Evidence,
  simulation: Simulation,
  blamesRules: boolean,
  maxSeconds: number,
): string[] {
  const { match, projection, actual, frameSent, expectedChecksum, loadedFrame } = evidence;
  const { layout } = projection ?? match.game;
  const { number } = frameSent;
  const snapshot = (): Snapshot => projection?.snapshotOf(simulation.store) ?? simulation.store.snapshot();
  const canRunAgain = goToFrameBefore(evidence, simulation, maxSeconds);
  const changes = diffSnapshots(layout, actual, snapshot()).filter(({ path }) => path !== 'kit.frame');
  const whatChanged = [
    'In a browser, download the report and run `npm run replay -- explain FILE`. These are the fields that the frame changed:',
    ...listed(
      number,
      changes.map(({ path, actual, expected }) => `${path} went from ${expected} to ${actual}`),
    ),
  ];
  if (!canRunAgain) return ['The expected values are known only by playing the match again.', ...whatChanged];
  simulation.step(frameSent);
  const differences = diffSnapshots(layout, actual, snapshot());

  if ((projection?.checksumOf(simulation.store) ?? simulation.checksum()) === expectedChecksum) {
    if (differences.length === 0)
      return ['The state is as expected, so it was the checksum that went wrong.'];
    const advice =
      'Look at what writes the first field: math that differs by engine, a hidden variable or stale cache, or a view.';
    return [...listed(number, differences.map(showDifference)), ...(blamesRules ? [advice] : [])];
  }
  if (differences.length > 0) {
    return [
      'Run again, the frame gives a third result: the rules have changed, or keep a hidden variable. Run the sync test.',
      ...listed(
        number,
        differences.map(({ path, actual, expected }) => `${path} ${actual} here, ${expected} when run again`),
      ),
    ];
  }
  return [
    `Run again, the frame gives this client's result, so the expected values are unknown. ${suspectOf(loadedFrame)}`,
    ...whatChanged,
  ];
}

/** A simulation that has loaded a state starts with empty caches, just as the one that explains it does. */
function suspectOf(loadedFrame: number | undefined): string {
  if (loadedFrame === 0) return 'This engine or the relay is at fault.';
  const clue = loadedFrame
    ? `This client loaded a state at frame ${loadedFrame}, so`
    : 'If this client had loaded a state,';
  return `${clue} ${SUSPECT_A_CACHE} Failing that, this engine differs from the referee's.`;
}

function listed(frame: number, findings: readonly string[]): string[] {
  const lines = findings.slice(0, MAX_FIELDS_SHOWN).map((finding) => `frame ${frame}: ${finding}`);
  return findings.length > lines.length ? [...lines, `and ${findings.length - lines.length} more`] : lines;
}

function diffFrames(game: Game, here: Frame, sent: Frame): Difference[] {
  const [ours, theirs] = [here, sent].map(({ changes, inputs, commands = [] }) => {
    const values = new Map<string, string>(changes.map(({ seat, kind }) => [`seats[${seat}]`, kind]));
    for (const { seat, packed } of inputs) {
      for (const [name, value] of Object.entries(game.inputCodec.unpack(packed))) {
        values.set(`seat ${seat} input.${name}`, String(value));
      }
    }
    commands.forEach(({ seat, packed }, index) => {
      values.set(`command ${index + 1}`, JSON.stringify({ seat, ...game.commandCodec.unpack(packed) }));
    });
    return values;
  });
  return [...new Set([...ours.keys(), ...theirs.keys()])]
    .map((path) => ({
      path,
      actual: ours.get(path) ?? 'unchanged',
      expected: theirs.get(path) ?? 'unchanged',
    }))
    .filter(({ actual, expected }) => actual !== expected);
}
