import type { ReplayPlayer } from '../../../../shared/src/replay/replay-player.ts';
import { encodeSave } from '../../../../shared/src/saves/save-file.ts';

/** A save of the frame on show. Undefined if the rules have thrown, or are frozen ones too old to say what their state holds. */
export function saveOfFrame({ playback, replay, problem }: ReplayPlayer): Uint8Array | undefined {
  if (problem) return undefined;
  const { simulation, names } = playback;
  // For frozen rules, the playback's match is in today's terms, while its snapshots are in the replay's own.
  const played = Object.create(simulation, { match: { value: replay.match } });
  try {
    return encodeSave(played, { names, savedBy: replay.savedBy });
  } catch {
    return undefined;
  }
}
