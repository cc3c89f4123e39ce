import type { Client } from '../lockstep/client.ts';
import { type Company, MAX_MARKS } from './header.ts';

/** Who plays in a live match, for its save. */
export function companyOf({ welcome, playback }: Client): Company {
  // A later mark of one person replaces the earlier. Past the limit, the room's first and last people are kept.
  const marks = [...new Map(welcome?.marks)];
  marks.splice(MAX_MARKS / 2, marks.length - MAX_MARKS);
  return { names: [...(playback?.names ?? [])], savedBy: welcome?.seat, salt: welcome?.salt, marks };
}
