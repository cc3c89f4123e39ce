// A write, and what its tick was given, as lines of text and as JSON.
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Caller, callersIn } from '../../../shared/src/inspect/callers.ts';
import type { Past } from '../../../shared/src/inspect/past.ts';
import { type Path, type PathValue, pathValueText } from '../../../shared/src/inspect/path.ts';
import type { Given } from '../../../shared/src/inspect/rerun.ts';
import {
  type AnyFields,
  inRealUnits,
  recordInRealUnits,
  recordText,
} from '../../../shared/src/inspect/units.ts';
import type { Write } from '../../../shared/src/inspect/watch.ts';
import type { Game } from '../../../shared/src/rules/game.ts';
import { PROJECT_ROOT } from '../project-root.ts';

/** A command, which has a seat, or an event, which has a tick. */
interface Said {
  readonly type: string;
  readonly seat?: unknown;
  readonly tick?: unknown;
}
type Declared = Readonly<Record<string, AnyFields>>;

const WRITERS = {
  rules: 'by the rules',
  attachment: 'by the attachment',
  raw: "by a write straight to the state's words, which leaves no line",
  frozen: 'by frozen rules, which keep no lines',
  load: 'by a state that was loaded',
};

export function writeLines(past: Past, path: Path, write: Write): string[] {
  const { tick, before, after, by, attachment, stack, earlierCalls = [] } = write;
  const when = tick === 0 ? 'In setup' : `Tick ${tick} (frame ${past.frameOf(tick)})`;
  const writer = attachment ? `${WRITERS[by]} state.${attachment}` : WRITERS[by];
  const callers = stackLines(stack);
  if (stack && callers.length === 0)
    callers.push('A build keeps no lines. Run `npm run replay` in the project.');
  for (const lines of earlierCalls.map(stackLines))
    if (lines.length > 0) callers.push('before that, it was given the row', ...lines);
  return [
    `${when}: ${pathValueText(path, before)} -> ${pathValueText(path, after)}, ${writer}`,
    ...[...callers, ...givenLines(past.game, write)].map((line) => `  ${line}`),
  ];
}

export function writeJson(past: Past, path: Path, write: Write): object {
  const { tick, by, attachment, stack } = write;
  const [before, after] = [write.before, write.after].map((value) => jsonValue(path, value));
  const [frame, callers] = [past.frameOf(tick), sourceCallers(stack)];
  const earlierCalls = write.earlierCalls?.map(sourceCallers);
  return {
    tick,
    frame,
    before,
    after,
    by,
    attachment,
    callers,
    earlierCalls,
    ...givenJson(past.game, write),
  };
}

export function jsonValue({ field }: Path, value: PathValue): unknown {
  return value === undefined ? null : inRealUnits(field, value);
}

export function givenLines(game: Game, { inputs, commands }: Given): string[] {
  return [
    ...inputs.map(({ seat, input }) => `input of seat ${seat}: ${recordText(game.input, input)}`),
    ...recordsLines('command', game.commands, commands),
  ];
}

export function givenJson(game: Game, { inputs, commands }: Given): object {
  return {
    inputs: inputs.map(({ seat, input }) => ({ seat, input: recordInRealUnits(game.input, input) })),
    commands: recordsJson(game.commands, commands),
  };
}

export function recordsLines(
  kind: 'command' | 'event',
  declared: Declared,
  records: readonly Said[],
): string[] {
  return records.map((record) => {
    const origin = kind === 'command' ? `of seat ${record.seat}` : `on tick ${record.tick}`;
    return `${kind} ${origin}: ${record.type} ${recordText(declared[record.type], { ...record })}`;
  });
}

export function recordsJson(declared: Declared, records: readonly Said[]): object[] {
  return records.map((record) => ({ ...record, ...recordInRealUnits(declared[record.type], { ...record }) }));
}

function stackLines(stack: string | undefined): string[] {
  return sourceCallers(stack).flatMap(({ name, file, line, code }, index) => [
    `at ${name ? `${name} ` : ''}${file}:${line}`,
    ...(index === 0 && code ? [`    ${code}`] : []),
  ]);
}

/** tsx has already put the stack in terms of the source. */
function sourceCallers(stack: string | undefined): Caller[] {
  return callersIn(stack).map((caller) => {
    const path = caller.file.startsWith('file:') ? fileURLToPath(caller.file) : caller.file;
    const code = readFileSync(path, 'utf8')
      .split('\n')
      .at(caller.line - 1);
    return { ...caller, file: relative(PROJECT_ROOT, path).replaceAll('\\', '/'), code: code?.trim() };
  });
}
