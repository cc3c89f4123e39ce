import { type Recording, RECORDING_LIMITS, type StateLoad } from '../lockstep/recorder.ts';
import { INT32_MAX } from '../math/integer.ts';
import { type ByteReader, DecodeError } from '../protocol/bytes.ts';
import { cleanName } from '../protocol/names.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import { FRAME_WORD } from '../state/layout.ts';
import type { Snapshot } from '../state/store.ts';
import { FileError, unpackBlocks } from './container.ts';
import { BLOCK } from './encode.ts';
import type { Projection } from './projection.ts';
import { StoredMatch } from './stored-match.ts';

export { encodeReplay } from './encode.ts';

/** An hour at the highest frame rate. */
export const MAX_REPLAY_FRAMES = 108_000;
/** With the one above, these bound the memory that a file can take once it is read. */
const MAX_COMMANDS = 2_000_000;
const MAX_FRAMES_BLOCK_BYTES = 16_000_000;

/** A recording read from a file, in the terms of today's declaration. It has at least one frame. */
export interface Replay extends Recording {
  readonly loads: readonly StateLoad[];
  /** How many frames the file lacks, because it was cut short. */
  readonly lostFrames: number;
  /** Gives checksums to compare with the recorded ones. Undefined if the game has changed too much for that. */
  readonly projection: Projection | undefined;
  /** A sentence for each attachment, such as a physics engine, that has another version today. */
  readonly otherVersions: readonly string[];
}

/** Throws a FileError that names the cause, unless at least one frame can be played. */
export function decodeReplay(file: Uint8Array, games: readonly Game[]): Replay {
  return unpackBlocks('replay', file, ([header, ...blocks], isCutShort, version) => {
    const stored = new StoredMatch(header, games);
    const { match, projection, otherVersions } = stored;
    const frameCount = header.varint();
    if (frameCount > MAX_REPLAY_FRAMES)
      throw new FileError(`The replay is too long: over ${MAX_REPLAY_FRAMES} frames.`);
    const { names, state: start } = readState(header, stored, 'its starting state');
    const savedBy = header.remaining > 0 ? header.byte() : undefined;
    if (savedBy !== undefined && savedBy >= stored.seats) throw new DecodeError('it was saved from no seat');
    const body = readBody(blocks, version, stored, start?.[FRAME_WORD] ?? 0, frameCount);
    const { frames } = body;
    const lostFrames = frameCount - frames.length;
    if (isCutShort !== lostFrames > 0) throw new DecodeError('its size and its number of frames disagree');
    if (frames.length === 0)
      throw new FileError(`The replay ${isCutShort ? 'is cut short, and ' : ''}has no frames.`);
    return { match, start, names, ...body, savedBy, lostFrames, projection, otherVersions };
  });
}

function readBody(
  blocks: readonly ByteReader[],
  version: number,
  stored: StoredMatch,
  startFrame: number,
  frameCount: number,
): Pick<Replay, 'frames' | 'checksums' | 'loads'> {
  const frames: Frame[] = [];
  const checksums: number[] = [];
  const loads: StateLoad[] = [];
  let number = startFrame;
  let commandCount = 0;
  for (const block of blocks) {
    const kind = version < 3 ? BLOCK.frames : block.byte();
    if (kind === BLOCK.load) {
      if (loads.length === RECORDING_LIMITS.chapters)
        throw new FileError(`The replay loads over ${RECORDING_LIMITS.chapters} states.`);
      const { names, state } = readState(block, stored, 'a state that it loads');
      if (!state || state[FRAME_WORD] < number || !isAfterFrames(frames, loads))
        throw new DecodeError('it loads a state out of turn');
      loads.push({ afterFrame: number, state, names });
      number = state[FRAME_WORD];
      continue;
    }
    if (kind !== BLOCK.frames || block.remaining > MAX_FRAMES_BLOCK_BYTES)
      throw new DecodeError('a block is of no known kind or size');
    while (block.remaining > 0) {
      if (frames.length === frameCount) throw new DecodeError('it has more frames than it says');
      if (number >= INT32_MAX) throw new DecodeError('it reaches an impossible frame');
      const frame = stored.readFrame(block, ++number);
      commandCount += frame.commands?.length ?? 0;
      if (commandCount > MAX_COMMANDS) throw new FileError(`The replay has over ${MAX_COMMANDS} commands.`);
      frames.push(frame);
      checksums.push(block.uint(4));
    }
  }
  // The file was cut short just after it.
  if (!isAfterFrames(frames, loads)) loads.pop();
  return { frames, checksums, loads };
}

/** Whether a frame has come since the last load, or since the start. */
function isAfterFrames(frames: readonly Frame[], loads: readonly StateLoad[]): boolean {
  return frames.at(-1)?.number !== loads.at(-1)?.afterFrame;
}

function readState(
  reader: ByteReader,
  stored: StoredMatch,
  what: string,
): { names: string[]; state: Snapshot | undefined } {
  const names = Array.from({ length: stored.seats }, () => reader.text()).map(
    (name) => name && cleanName(name),
  );
  const words = reader.words();
  if (words.length === 0) return { names, state: undefined };
  const state = stored.migrateState(words);
  if (!state) throw new DecodeError(`${what} is impossible`);
  return { names, state };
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
