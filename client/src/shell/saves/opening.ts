// From a file that the player chose to the start of a match.
import type { Side } from '../../../../shared/src/protocol/messages.ts';
import { FileError } from '../../../../shared/src/replay/container.ts';
import { loadSave } from '../../../../shared/src/saves/load.ts';
import { type SaveSummary, summaryOf } from '../../../../shared/src/saves/summary.ts';
import { MAX_SAVE_BYTES } from '../../../../shared/src/saves/wrapping.ts';
import { words } from '../../words/index.ts';
import type { GameLibrary } from '../loading/game-library.ts';
import { loading } from '../loading/load-failure.ts';
import type { Notice } from '../notices/status-panel.tsx';

export interface OpenedSave extends SaveSummary {
  readonly file: Uint8Array;
}

/** The reader's messages are English, and are shown under these. */
const CAUSES = [
  [/^The file is (empty|not a save|a )/, words.notASave],
  [/^The save is from a newer version/, words.saveIsNewer],
  [/^The save is from the game/, words.saveOfOtherGame],
  [/^The save is too large/, words.saveTooLarge],
  [/^The (save is damaged|file cannot be read)/, words.saveDamaged],
] as const;

/** Downloads the save's game, and checks all of it. Throws a FileError or a LoadFailure. */
export async function openSave(blob: Blob, library: GameLibrary): Promise<OpenedSave> {
  if (blob.size > MAX_SAVE_BYTES)
    throw new FileError(`The save is too large: the limit is ${MAX_SAVE_BYTES / 1e6} MB.`);
  const buffer = await blob
    .arrayBuffer()
    .catch(() => Promise.reject(new FileError('The file cannot be read.')));
  const file = new Uint8Array(buffer);
  const summary = summaryOf(file);
  const entry = library.find(summary.gameId);
  if (!entry) {
    const known = library.ids.join(', ');
    throw new FileError(`The save is from the game '${summary.gameId}', and this project has only ${known}.`);
  }
  await loading(entry.title, library.prepare(entry));
  const game = library.readyRules.find(({ id }) => id === summary.gameId);
  if (game) loadSave(game, file, 'uploaded').dispose();
  return { ...summary, file };
}

export function refusalOf({ message }: FileError): Notice {
  const say = CAUSES.find(([pattern]) => pattern.test(message))?.[1] ?? words.saveDoesNotFit;
  return { text: say(), detail: message };
}

/** Whoever saved it or, if they only watched, the first player. */
export function usualSeat({ savedBy, players }: SaveSummary): number | undefined {
  return (players.find(({ seat }) => seat === savedBy) ?? players[0])?.seat;
}

/** By seat, as `chosen` is. A side for which nothing was chosen is open. */
export function sidesOf(
  { players }: SaveSummary,
  mine: number | undefined,
  chosen: readonly Side[] = [],
): Side[] {
  const length = Math.max(0, ...players.map(({ seat }) => seat + 1));
  return Array.from({ length }, (_, seat) => (seat === mine ? 'mine' : (chosen[seat] ?? 'open')));
}
