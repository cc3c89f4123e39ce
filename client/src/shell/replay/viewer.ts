// Downloaded when the first replay is opened.
import { FileError } from '../../../../shared/src/replay/container.ts';
import { decodeReplay, gameIdOfReplay } from '../../../../shared/src/replay/replay-file.ts';
import { ReplayPlayer } from '../../../../shared/src/replay/replay-player.ts';
import type { Quality } from '../../view/host.ts';
import type { GameEntry } from '../game-entry.ts';
import type { GameLibrary } from '../game-library.ts';
import { loading } from '../load-failure.ts';
import { MatchScreen } from '../match-screen.ts';
import { type Exits, problemNotice } from '../notices.ts';
import type { Notice } from '../status-panel.ts';
import { Toolbar } from '../toolbar.ts';
import { ReplayBar } from './replay-bar.ts';

/** Puts a replay on screen until `signal` aborts. */
export type ShowReplay = (quality: Quality, exits: Exits, signal: AbortSignal) => MatchScreen;

/** Reads a file, and downloads the game that it is from. `onGame` hears which that is. */
export async function prepareReplay(
  file: Blob,
  library: GameLibrary,
  onGame: (entry: GameEntry) => void,
  cancelled: AbortSignal,
): Promise<ShowReplay> {
  const buffer = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new FileError('The file cannot be read.')));
  const bytes = new Uint8Array(buffer);
  const entry = entryFor(bytes, library);
  onGame(entry);
  await loading(entry.title, library.prepare(entry));
  // A player that is never shown would never be closed.
  cancelled.throwIfAborted();
  const player = new ReplayPlayer(decodeReplay(bytes, library.readyRules));

  return (quality, exits, signal) => {
    document.title = entry.title;
    new Toolbar(exits.toMenu, signal);
    const bar = new ReplayBar(player, signal);
    const afterDraw = (): Notice | undefined =>
      player.problem ? problemNotice(player.problem, exits) : bar.draw();
    const firstFollowed = player.replay.savedBy;
    return new MatchScreen(
      { session: player, client: undefined, quality, library, firstFollowed, afterDraw },
      signal,
    );
  };
}

function entryFor(file: Uint8Array, library: GameLibrary): GameEntry {
  const gameId = gameIdOfReplay(file);
  const entry = library.find(gameId);
  if (entry) return entry;
  const known = library.ids.join(', ');
  throw new FileError(`The file is from the game '${gameId}', and this project has only ${known}.`);
}
