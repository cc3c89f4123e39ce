// `replay state` and `replay why`.
import { parseArgs } from 'node:util';
import { finish, Past, quietly } from '../../../shared/src/inspect/past.ts';
import { parsePath, pathValueText, rowsOf, valueOf } from '../../../shared/src/inspect/path.ts';
import { Rerun } from '../../../shared/src/inspect/rerun.ts';
import { Survey } from '../../../shared/src/inspect/survey.ts';
import * as units from '../../../shared/src/inspect/units.ts';
import type { Write } from '../../../shared/src/inspect/watch.ts';
import { Why } from '../../../shared/src/inspect/why.ts';
import type { Shelf } from '../../../shared/src/replay/choose-rules.ts';
import { FileError } from '../../../shared/src/replay/container.ts';
import type { Game } from '../../../shared/src/rules/game.ts';
import { rowId } from '../../../shared/src/state/fields.ts';
import { onItsRules } from './inspect.ts';
import { DIVERGED, FINE, type Outcome, parsed, UsageError, wholeNumber } from './outcome.ts';
import {
  givenJson,
  givenLines,
  jsonValue,
  recordsJson,
  recordsLines,
  writeJson,
  writeLines,
} from './write-text.ts';

const OPTIONS = {
  frame: { type: 'string' },
  count: { type: 'string', default: '1' },
  json: { type: 'boolean' },
} as const;
const MAX_COUNT = 1000;

/** The same findings, for a person and for a program. */
interface Answer {
  readonly lines: readonly string[];
  readonly json: object;
}

export async function lookInside(
  command: 'state' | 'why',
  args: string[],
  shelf: Shelf,
  read: (path: string) => Promise<Uint8Array>,
): Promise<Outcome> {
  const { values, positionals } = parsed(() => parseArgs({ args, options: OPTIONS, allowPositionals: true }));
  if (command === 'state' && positionals.length !== 1) throw new UsageError('state takes one file.');
  if (command === 'why' && positionals.length !== 2)
    throw new UsageError("why takes a file and a value, such as 'fighters[id=3].health'.");
  const count = wholeNumber('--count', values.count, 1, MAX_COUNT);

  let json: object | undefined;
  const outcome = await onItsRules('replay', await read(positionals[0]), shelf, (file, { reader }) => {
    const replay = reader.decodeReplay(file, reader.games);
    const past = new Past(replay, reader.Simulation);
    const frame = frameIn(past, values.frame);
    const answer = command === 'state' ? stateAt(past, frame) : whyAt(past, frame, positionals[1], count);

    const run = quietly(() => new reader.ReplayRun(replay));
    while (run.simulation.frame < frame && !run.fault) quietly(() => run.step());
    run.simulation.dispose();
    const warnings = [...reader.caveatsOf(replay), ...(run.fault ? [run.fault] : [])];
    json = { game: past.game.id, frame, tick: past.lastTickOf(frame), ...answer.json, warnings };
    const doubtsRules = run.fault !== undefined;
    return { exitCode: doubtsRules ? DIVERGED : FINE, lines: [...answer.lines, ...warnings], doubtsRules };
  });
  return values.json && json ? { ...outcome, lines: [JSON.stringify(json)] } : outcome;
}

function frameIn(past: Past, text = String(past.lastFrame)): number {
  const frame = wholeNumber('--frame', text, past.firstFrame, past.lastFrame);
  if (frame === past.firstFrame || past.frames.has(frame)) return frame;
  const [before, after] = [-1, 1].map((way) => past.frameOf(past.nearestTick(past.lastTickOf(frame), way)));
  throw new FileError(`Frame ${frame} was not recorded: the replay skips from frame ${before} to ${after}.`);
}

function stateAt(past: Past, frame: number): Answer {
  const { game } = past;
  const survey = new Survey(past, () => 0);
  const [tick, rerun] = [past.lastTickOf(frame), new Rerun(past, survey)];
  // Taps and commands reach only a frame's first tick.
  finish(rerun.goTo(past.nearestTick(past.lastTickOf(frame - 1) + Number(frame > past.firstFrame))));
  const { given } = rerun;
  finish(rerun.goTo(tick));
  rerun.dispose();
  const events = survey.notes.get(frame)?.events ?? [];
  const parts = partsOf(game, rerun.state);
  return {
    lines: [
      `${game.id} after frame ${frame} (tick ${tick})`,
      ...givenLines(game, given),
      ...recordsLines('event', game.events, events),
      ...parts.flatMap(({ lines }) => lines),
    ],
    json: {
      ...givenJson(game, given),
      events: recordsJson(game.events, events),
      state: Object.assign({}, ...parts.map(({ json }) => json)),
    },
  };
}

function partsOf(game: Game, state: object): Answer[] {
  return Object.entries(game.state).flatMap(([name, part]): Answer | [] => {
    if (part.kind === 'attachment') return [];
    if (part.kind !== 'table') {
      const value: unknown = state[name as keyof object];
      return {
        lines: [`${name}=${units.valueText(part, value)}`],
        json: { [name]: units.inRealUnits(part, value) },
      };
    }
    const rows = [...rowsOf(state, name)];
    const lines = rows.map((row) => `${name}[id=${row.id}] ${units.recordText(part.fields, row)}`);
    return {
      lines: rows.length > 0 ? lines : [`${name} has no rows`],
      json: { [name]: rows.map((row) => units.recordInRealUnits({ id: rowId, ...part.fields }, row)) },
    };
  });
}

function whyAt(past: Past, frame: number, pathText: string, count: number): Answer {
  const path = parsePath(past.game.state, pathText);
  const [tick, rerun] = [past.lastTickOf(frame), new Rerun(past)];
  finish(rerun.goTo(tick));
  rerun.dispose();
  const value = valueOf(rerun.state, path);
  const why = new Why(past, path, tick);
  const writes: Write[] = [];
  for (let write; writes.length < count && (write = finish(why.earlier()));) writes.push(write);
  if (value === undefined && writes.length === 0) {
    const ids = [...rowsOf(rerun.state, path.name)].map(({ id }) => id);
    const known = units.valueText({ kind: 'array', length: ids.length, item: rowId }, ids);
    throw new FileError(
      `${path.name} has had no row ${path.id} by frame ${frame}. Its ids are then ${known}.`,
    );
  }
  const end = `Nothing ${writes.length > 0 ? 'else ' : ''}changed it since the replay began, at frame ${past.firstFrame}.`;
  return {
    lines: [
      `${path.text} is ${pathValueText(path, value)} after frame ${frame}.`,
      ...writes.flatMap((write) => writeLines(past, path, write)),
      ...(writes.length < count ? [end] : []),
    ],
    json: {
      path: path.text,
      value: jsonValue(path, value),
      writes: writes.map((write) => writeJson(past, path, write)),
    },
  };
}
