// A game with a planted bug: its rules keep the last bits of Math functions, which each engine rounds its own way.
import { defineGame, int } from '@lockstep-arena/shared';
import { FrameQueue } from '../../../shared/src/lockstep/frame-queue.ts';
import { encodeFrame } from '../../../shared/src/protocol/frame-codec.ts';
import { encodeDesyncReport } from '../../../shared/src/replay/desync-report.ts';
import { randomRecording } from '../../../shared/src/testing/random-recording.ts';

const FUNCTIONS = ['sin', 'cos', 'tan', 'atan', 'exp', 'log', 'cbrt', 'sinh'] as const;

function heightAt(tick: number): number {
  return FUNCTIONS.reduce((sum, name) => (sum + ((Math[name](tick / 97) * 2 ** 53) % 2 ** 30)) | 0, 0);
}

export const tide = defineGame({
  id: 'tide',
  seats: 1,
  ticksPerFrame: 1,
  input: {},
  state: { ticks: int(0), height: int() },
  step(state, tick) {
    state.ticks += 1;
    state.height = heightAt(tick.number);
  },
});

const { match, frames, checksums } = randomRecording(tide);

/** What the engine that loads this module computes, by frame from 1. */
export const results = { checksums, heights: frames.map(({ number }) => heightAt(number)) };

/** Plays until a checksum is not the expected one, and returns the bytes of the report on it. */
export function reportAgainst(expected: readonly number[]): number[] | undefined {
  const queue = new FrameQueue(match, () => {});
  for (const frame of frames) {
    queue.receive([frame], 0);
    queue.drain(() => true);
    if (queue.playback.checksumAt(frame.number) === expected[frame.number - 1]) continue;
    const { evidence } = queue.noteDesync({
      type: 'desync',
      frame: frame.number,
      frameBytes: [...encodeFrame(tide, frame)],
      expectedChecksum: expected[frame.number - 1],
      canRepair: true,
    });
    return evidence && [...encodeDesyncReport({ ...evidence, userAgent: navigator.userAgent })];
  }
  return undefined;
}
