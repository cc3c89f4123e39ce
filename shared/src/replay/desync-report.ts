import type { DesyncEvidence } from '../lockstep/history.ts';
import { ByteWriter, DecodeError } from '../protocol/bytes.ts';
import { readFrameBody, writeFrameBody } from '../protocol/frame-codec.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import { FRAME_WORD } from '../state/layout.ts';
import { checkSnapshot } from '../state/snapshot.ts';
import { FileError, packBlocks, unpackBlocks } from './container.ts';
import { migrateFrame } from './migration.ts';
import { readMatch, writeMatch } from './stored-match.ts';

export interface DesyncReport extends DesyncEvidence {
  /** The browser that differed, as it names itself. */
  readonly userAgent: string;
}

export function encodeDesyncReport(report: DesyncReport): Uint8Array {
  const writer = writeMatch(new ByteWriter(), report.match).text(report.userAgent);
  writer.words(report.before).words(report.actual).uint(report.expectedChecksum, 4);
  writeFrameBody(writer, report.match.game, report.frameHere);
  writeFrameBody(writer, report.match.game, report.frameSent);
  return packBlocks('desync report', [writer.finish()]);
}

/** Throws a FileError that names the cause. */
export function decodeDesyncReport(file: Uint8Array, games: readonly Game[]): DesyncReport {
  return unpackBlocks('desync report', file, ([reader]) => {
    const stored = readMatch(reader, games);
    const { match } = stored;
    if (!stored.canCompare) {
      throw new FileError(
        "The game's fields or rates have changed since this report. Check out the version that made it.",
      );
    }
    // It is printed in a terminal, so only plain characters are kept.
    const userAgent = reader
      .text()
      .slice(0, 300)
      .replace(/[^ -~]/g, '');
    const [before, actual, expectedChecksum] = [reader.words(), reader.words(), reader.uint(4)];
    try {
      // `actual` is left for `explain` to judge: an impossible value in it is a finding.
      checkSnapshot(match.game.layout, before);
    } catch {
      throw new DecodeError('its earlier state is impossible');
    }
    const readFrame = (): Frame =>
      migrateFrame(readFrameBody(reader, stored, before[FRAME_WORD] + 1), stored.inputCodec, match.game);
    return {
      match,
      userAgent,
      before,
      actual,
      expectedChecksum,
      frameHere: readFrame(),
      frameSent: readFrame(),
    };
  });
}
