import type { Recording } from '@lockstep-arena/shared/lockstep/recorder.ts';
import { clockText } from '../clock-text.ts';

/** Tells the player how much of the match a replay of this recording holds. */
export function savedPart(recording: Recording | undefined): string {
  if (!recording?.frames.length) return 'There is nothing to save until the match is showing.';
  const { frames, match } = recording;
  const framesBefore = frames[0].number - 1;
  const [from, to] = [framesBefore, framesBefore + frames.length].map((frame) =>
    clockText(frame / match.game.framesPerSecond),
  );
  return framesBefore === 0
    ? `Saved the whole match so far: ${to}.`
    : `Saved ${from} to ${to} of the match. This tab does not have what came before.`;
}
