// Every page holds this, so it is kept apart from the code that packs a state.
import { Inflate } from 'fflate';
import type { Game } from '../rules/game.ts';
import { MAX_ATTACHED_BYTES } from '../state/attachment.ts';
import type { Snapshot } from '../state/store.ts';
import { ByteReader, ByteWriter, DecodeError } from './bytes.ts';

/** Deflate expands by at most about 1,000 times, so one step cannot go far past the limit. */
const INFLATE_STEP_BYTES = 2048;

/** No state of this game is larger, packed or not. The margin is for bytes that deflate makes longer. */
export function maxStateBytes({ layout }: Game): number {
  return (layout.totalWords + (layout.hasAttachments ? MAX_ATTACHED_BYTES / 4 : 0)) * 5 + 100;
}

/** Throws a DecodeError for damaged bytes, and as soon as they give more than the game could hold. */
export function unpackState(game: Game, bytes: Uint8Array): Snapshot {
  const plain = new ByteWriter();
  let room = maxStateBytes(game);
  const inflater = new Inflate((chunk) => {
    room -= chunk.length;
    if (room < 0) throw new DecodeError('a state is larger than its game allows');
    plain.bytes(chunk);
  });
  try {
    for (let at = 0; at < bytes.length; at += INFLATE_STEP_BYTES)
      inflater.push(bytes.subarray(at, at + INFLATE_STEP_BYTES), at + INFLATE_STEP_BYTES >= bytes.length);
  } catch (error) {
    throw error instanceof DecodeError ? error : new DecodeError('a state is damaged');
  }
  return new ByteReader(plain.finish()).words();
}
