// For `replay explain`: the lines that wrote a desync's first wrong field.
import { finish, Past } from '../../../shared/src/inspect/past.ts';
import { pathIfDeclared } from '../../../shared/src/inspect/path.ts';
import { Why } from '../../../shared/src/inspect/why.ts';
import type { DesyncReport } from '../../../shared/src/replay/desync-report.ts';
import type { Reader } from '../../../shared/src/replay/reader.ts';
import { writeLines } from './write-text.ts';

const MAX_WRITES_SHOWN = 8;

/** It takes the field from the explanation's text, which is all that frozen rules give. */
export function writersOf(report: DesyncReport, reader: Reader, explanation: readonly string[]): string[] {
  const { match, before, frameSent, recording } = report;
  const [path] = explanation.flatMap(
    (line) => pathIfDeclared(match.game.state, /^frame \d+: (\S+) .* here, /.exec(line)?.[1] ?? '') ?? [],
  );
  if (!path) return [];
  const frames = [...(recording?.frames.filter(({ number }) => number < frameSent.number) ?? []), frameSent];
  const start = recording ? recording.start : before;
  const past = new Past({ match, start, names: [], frames, checksums: [] }, reader.Simulation);
  const why = new Why(past, path, past.lastTickOf(frameSent.number));
  const firstTick = past.lastTickOf(frameSent.number - 1) + 1;
  const writes: string[][] = [];
  for (let write; writes.length < MAX_WRITES_SHOWN && (write = finish(why.earlier(firstTick)));)
    writes.unshift(writeLines(past, path, write));
  if (writes.length === 0)
    return [
      `Run here, that frame does not change ${path.text}. Look for what changed it in that browser alone.`,
    ];
  return [`Run here, that frame changes ${path.text} as follows.`, ...writes.flat()];
}
