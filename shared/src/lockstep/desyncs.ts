import { decodeFrames } from '../protocol/frame-codec.ts';
import type { DesyncNotice } from '../protocol/messages.ts';
import type { FrameQueue } from './frame-queue.ts';
import type { DesyncEvidence } from './history.ts';

/** The third desync within this time ends the match for this client: repairs are not helping. */
const WINDOW_SECONDS = 120;
export const MAX_DESYNCS = 3;

export interface Desync {
  readonly frame: number;
  /** False without a referee. */
  readonly canRepair: boolean;
  /** Undefined if the frame had already left this client's history. */
  readonly evidence: DesyncEvidence | undefined;
}

/** The recent ones of these, and the one that the relay has just told of. */
export function withDesync(desyncs: readonly Desync[], notice: DesyncNotice, queue: FrameQueue): Desync[] {
  const { frame, frameBytes, expectedChecksum, canRepair } = notice;
  const { game } = queue.playback.match;
  const [frameSent] = decodeFrames(game, Uint8Array.from(frameBytes));
  const recent = desyncs.filter((desync) => frame - desync.frame < WINDOW_SECONDS * game.framesPerSecond);
  return [
    ...recent.slice(1 - MAX_DESYNCS),
    { frame, canRepair, evidence: queue.evidence(frameSent, expectedChecksum) },
  ];
}
