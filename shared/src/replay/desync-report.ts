import type { DesyncEvidence } from '../lockstep/history.ts';
import type { Recording } from '../lockstep/recorder.ts';
import { DecodeError } from '../protocol/bytes.ts';
import type { Game } from '../rules/game.ts';
import { FRAME_WORD } from '../state/layout.ts';
import { FileError, unpackBlocks } from './container.ts';
import type { Projection } from './projection.ts';
import { decodeReplay } from './replay-file.ts';
import { StoredMatch } from './stored-match.ts';

export { encodeDesyncReport } from './encode.ts';

export interface DesyncReport extends DesyncEvidence {
  /** The browser that differed, as it names itself. */
  readonly userAgent: string;
  /** In a report that was read from a file: `actual` and the checksum are in its terms. */
  readonly projection?: Projection;
}

/** Throws a FileError that names the cause. */
export function decodeDesyncReport(file: Uint8Array, games: readonly Game[]): DesyncReport {
  return unpackBlocks('desync report', file, ([reader, replay], _, version) => {
    const stored = new StoredMatch(reader, games);
    const { match, projection } = stored;
    if (stored.otherVersions.length > 0)
      throw new FileError(`${stored.otherVersions.join(' ')} Check out the version that made it.`);
    if (!projection) {
      throw new FileError(
        'The game has lost a field, or changed its seats or rates, since this report. Check out the version that made it.',
      );
    }
    // It is printed in a terminal, so only plain characters are kept.
    const userAgent = reader
      .text()
      .slice(0, 300)
      .replace(/[^ -~]/g, '');
    // `actual` is left for `explain` to judge: an impossible value in it is a finding.
    const [before, actual, expectedChecksum] = [
      stored.migrateState(reader.words()),
      reader.words(),
      reader.uint(4),
    ];
    if (!before) throw new DecodeError('its earlier state is impossible');
    const frameHere = stored.readFrame(reader, before[FRAME_WORD] + 1);
    const frameSent = stored.readFrame(reader, before[FRAME_WORD] + 1);
    const loadedFrame = version > 1 ? reader.varint() : undefined;
    return {
      match,
      projection,
      userAgent,
      before,
      actual,
      expectedChecksum,
      frameHere,
      frameSent,
      loadedFrame,
      ...(replay && {
        recording: readRecording(replay.bytes(replay.remaining), match.game, frameSent.number),
      }),
    };
  });
}

function readRecording(file: Uint8Array, game: Game, badFrame: number): Recording {
  const recording = decodeReplay(file, [game]);
  if (recording.loads.length > 0) throw new DecodeError('its replay is not in one piece');
  if (recording.frames.some(({ number }) => number === badFrame)) return recording;
  throw new DecodeError('its replay lacks the frame that differed');
}
