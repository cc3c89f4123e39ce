import type { Recording } from '../../../../shared/src/lockstep/recorder.ts';
import { gapsOf } from '../../../../shared/src/replay/gaps.ts';
import { clockText } from '../../clock-text.ts';
import { listOf } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';

const MOST_GAPS_LISTED = 3;

/** Tells the player how much of the match a replay of this recording holds. */
export function savedPart(recording: Recording | undefined): string {
  if (!recording?.frames.length) return words.nothingToSave();
  const { frames, match } = recording;
  const framesBefore = frames[0].number - 1;
  const [from, to] = [framesBefore, frames[frames.length - 1].number].map((frame) =>
    clockText(frame / match.game.framesPerSecond),
  );
  const skipped = skippedParts(recording, 0);
  if (framesBefore === 0 && !skipped) return words.savedWhole(to);
  const before = framesBefore > 0 ? words.lacksStart() : '';
  return [words.savedPart(from, to), before, skipped].filter(Boolean).join(' ');
}

/** Says where a recording has gaps, on a clock that starts at `zeroFrame`. Empty if it has none. */
export function skippedParts(recording: Recording, zeroFrame: number): string {
  const time = (frame: number): string =>
    clockText((frame - zeroFrame) / recording.match.game.framesPerSecond);
  const gaps = gapsOf(recording).map(([first, last]) =>
    time(first) === time(last) ? words.momentAt(time(last)) : words.fromTo(time(first), time(last)),
  );
  if (gaps.length === 0) return '';
  return words.skips(gaps.length > MOST_GAPS_LISTED ? words.parts(gaps.length) : listOf(gaps));
}
