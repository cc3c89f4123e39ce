// Writes replays and desync reports. Every page holds this, so it is kept apart from the code that reads them.
//
// container.ts wraps the blocks. A `text` is a varint length and UTF-8, and `words` a varint count and 32-bit words.
//
//   match    a text of JSON, as stored-match.ts reads it
//   state    words: the frame, the next row id, four of random state; each seat's presence, then person, then input;
//            the game's fields and arrays; each table's count and rows; a hash, and each attachment's length and bytes
//   replay   a block with the match, a varint count of frames, each seat's name, the first state (no words if the seed
//            makes it) and the saver's seat, if any. Then blocks of each kind in BLOCK: frame bodies (frame-codec.ts),
//            each with its 4-byte checksum, or the names and a state to load
//   report   a block with the match, the user agent, the states before and after, the expected checksum, the frame as
//            run and as sent, and a varint frame of the last load. A game with attachments adds its replay as a block
import type { DesyncEvidence } from '../lockstep/history.ts';
import type { Recording } from '../lockstep/recorder.ts';
import { ByteWriter } from '../protocol/bytes.ts';
import { writeFrameBody } from '../protocol/frame-codec.ts';
import type { Game } from '../rules/game.ts';
import type { Match } from '../rules/simulation.ts';
import type { Snapshot } from '../state/store.ts';
import { packBlocks } from './container.ts';

/** A file that is cut short loses less than this many whole frames. */
const FRAMES_PER_BLOCK = 32;
/** The first byte of each block after the header, from format 3. */
export const BLOCK = { frames: 0, load: 1 } as const;

/** `fingerprint` is that of the rules that played it. Without one, the file only ever opens on today's. */
export function encodeReplay(recording: Recording, fingerprint?: string): Uint8Array {
  const { match, start, names, frames, checksums, loads = [], savedBy } = recording;
  const { game } = match;
  const header = writeMatch(new ByteWriter(), match, fingerprint).varint(frames.length);
  const blocks = [writeState(header, game, names, start)];
  if (savedBy !== undefined) header.byte(savedBy);
  const loadsByFrame = new Map(loads.map((load) => [load.afterFrame, load]));
  let framesInBlock = 0;
  frames.forEach((frame, index) => {
    if (framesInBlock === 0) blocks.push(new ByteWriter().byte(BLOCK.frames));
    const block = blocks[blocks.length - 1];
    writeFrameBody(block, game, frame);
    block.uint(checksums[index], 4);
    const load = loadsByFrame.get(frame.number);
    if (load) blocks.push(writeState(new ByteWriter().byte(BLOCK.load), game, load.names, load.state));
    framesInBlock = load ? 0 : (framesInBlock + 1) % FRAMES_PER_BLOCK;
  });
  return packBlocks(
    'replay',
    blocks.map((block) => block.finish()),
  );
}

function writeState(writer: ByteWriter, game: Game, names: readonly string[], state?: Snapshot): ByteWriter {
  for (let seat = 0; seat < game.seats; seat++) writer.text(names[seat] ?? '');
  return writer.words(state ?? []);
}

export function encodeDesyncReport(
  report: DesyncEvidence & { readonly userAgent: string },
  fingerprint?: string,
): Uint8Array {
  const writer = writeMatch(new ByteWriter(), report.match, fingerprint).text(report.userAgent);
  writer.words(report.before).words(report.actual).uint(report.expectedChecksum, 4);
  writeFrameBody(writer, report.match.game, report.frameHere);
  writeFrameBody(writer, report.match.game, report.frameSent);
  const replay = report.recording ? [encodeReplay(report.recording)] : [];
  return packBlocks('desync report', [writer.varint(report.loadedFrame ?? 0).finish(), ...replay]);
}

function writeMatch(writer: ByteWriter, { game, seed, settings }: Match, fingerprint?: string): ByteWriter {
  const { id: gameId, framesPerSecond, ticksPerFrame, seats, input, state, commands } = game;
  return writer.json({
    gameId,
    fingerprint,
    framesPerSecond,
    ticksPerFrame,
    seed,
    settings,
    seats,
    hasPeople: true,
    input,
    state,
    commands,
  });
}
