import { createHash } from 'node:crypto';
import { kindOf } from '../../shared/src/replay/container.ts';
import type { Reader } from '../../shared/src/replay/reader.ts';

/** What a replay or a desync report holds, in terms that stay the same as its game grows. */
export function contentsOf(file: Uint8Array, reader: Reader): object {
  const { games, decodeDesyncReport, decodeReplay, explain } = reader;
  if (kindOf(file) === 'desync report') {
    const report = decodeDesyncReport(file, games);
    const { match, userAgent, frameSent, loadedFrame, expectedChecksum, recording } = report;
    return {
      seed: match.seed,
      settings: digestOf(match.settings),
      userAgent,
      frame: frameSent.number,
      loadedFrame,
      expectedChecksum,
      frames: recording?.frames.length,
      findings: explain(report, Infinity).filter((line) => line.startsWith('frame ')),
    };
  }
  const { match, names, frames, checksums, savedBy } = decodeReplay(file, games);
  const joined = frames.flatMap(({ changes }) => changes.map(({ name }) => name));
  return {
    seed: match.seed,
    settings: digestOf(match.settings),
    players: [...new Set([...names, ...joined])].filter(Boolean),
    savedBy,
    firstFrame: frames[0].number,
    frames: frames.length,
    inputs: frames.flatMap(({ inputs }) => inputs).length,
    commands: frames.flatMap(({ commands = [] }) => commands).length,
    checksums: digestOf(checksums),
  };
}

function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}
