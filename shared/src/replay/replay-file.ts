import type { Recording } from '../lockstep/recorder.ts';
import { INT32_MAX } from '../math/integer.ts';
import { type ByteReader, ByteWriter, DecodeError } from '../protocol/bytes.ts';
import { writeFrameBody } from '../protocol/frame-codec.ts';
import { cleanName } from '../protocol/names.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import { FRAME_WORD } from '../state/layout.ts';
import type { Snapshot } from '../state/store.ts';
import { FileError, packBlocks, unpackBlocks } from './container.ts';
import type { Projection } from './projection.ts';
import { readGameId, StoredMatch, writeMatch } from './stored-match.ts';

/** An hour at the highest frame rate. */
export const MAX_REPLAY_FRAMES = 108_000;
/** A file that is cut short loses less than this many whole frames. */
const FRAMES_PER_BLOCK = 32;

/** A recording read from a file, in the terms of today's declaration. It has at least one frame. */
export interface Replay extends Recording {
  /** How many frames the file lacks, because it was cut short. */
  readonly lostFrames: number;
  /** Gives checksums to compare with the recorded ones. Undefined if the game has changed too much for that. */
  readonly projection: Projection | undefined;
  /** A sentence for each attachment, such as a physics engine, that has another version today. */
  readonly otherVersions: readonly string[];
}

export function encodeReplay({ match, start, names, frames, checksums, savedBy }: Recording): Uint8Array {
  const header = writeMatch(new ByteWriter(), match).varint(frames.length);
  for (let seat = 0; seat < match.game.seats; seat++) header.text(names[seat] ?? '');
  header.words(start ?? []);
  if (savedBy !== undefined) header.byte(savedBy);
  const blocks = [header.finish()];
  for (let first = 0; first < frames.length; first += FRAMES_PER_BLOCK) {
    const block = new ByteWriter();
    frames.slice(first, first + FRAMES_PER_BLOCK).forEach((frame, index) => {
      writeFrameBody(block, match.game, frame);
      block.uint(checksums[first + index], 4);
    });
    blocks.push(block.finish());
  }
  return packBlocks('replay', blocks);
}

/** Throws a FileError that names the cause. */
export function gameIdOfReplay(file: Uint8Array): string {
  return unpackBlocks('replay', file, ([header]) => readGameId(header));
}

/** Throws a FileError that names the cause, unless at least one frame can be played. */
export function decodeReplay(file: Uint8Array, games: readonly Game[]): Replay {
  return unpackBlocks('replay', file, ([header, ...blocks], isCutShort) => {
    const stored = new StoredMatch(header, games);
    const { match, projection, otherVersions } = stored;
    const frameCount = header.varint();
    if (frameCount > MAX_REPLAY_FRAMES)
      throw new FileError(`The replay is too long: over ${MAX_REPLAY_FRAMES} frames.`);
    const names = Array.from({ length: stored.seats }, () => header.text()).map(
      (name) => name && cleanName(name),
    );
    const start = readStart(header, stored);
    const savedBy = header.remaining > 0 ? header.byte() : undefined;
    if (savedBy !== undefined && savedBy >= stored.seats) throw new DecodeError('it was saved from no seat');
    const startFrame = start?.[FRAME_WORD] ?? 0;
    if (startFrame + frameCount > INT32_MAX) throw new DecodeError('it starts at an impossible frame');

    const frames: Frame[] = [];
    const checksums: number[] = [];
    for (const block of blocks) {
      while (block.remaining > 0) {
        if (frames.length === frameCount) throw new DecodeError('it has more frames than it says');
        frames.push(stored.readFrame(block, startFrame + frames.length + 1));
        checksums.push(block.uint(4));
      }
    }
    const lostFrames = frameCount - frames.length;
    if (isCutShort !== lostFrames > 0) throw new DecodeError('its size and its number of frames disagree');
    if (frames.length === 0)
      throw new FileError(`The replay ${isCutShort ? 'is cut short, and ' : ''}has no frames.`);
    return { match, start, names, frames, checksums, savedBy, lostFrames, projection, otherVersions };
  });
}

function readStart(header: ByteReader, stored: StoredMatch): Snapshot | undefined {
  const words = header.words();
  if (words.length === 0) return undefined;
  const start = stored.migrateState(words);
  if (!start) throw new DecodeError('its starting state is impossible');
  return start;
}

/** What whoever plays this replay should be told. */
export function caveatsOf({ frames, lostFrames, projection, otherVersions }: Replay): string[] {
  const caveats = otherVersions.map((sentence) => `${sentence} It may not play as recorded.`);
  if (lostFrames > 0) {
    caveats.push(
      `The file is cut short: ${frames.length} of its ${frames.length + lostFrames} frames are whole.`,
    );
  }
  if (!projection) {
    caveats.push(
      'The game has lost a field, or changed its seats or rates, since this was recorded, so checksums cannot be compared.',
    );
  }
  return caveats;
}
