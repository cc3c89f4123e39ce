// Downloaded when the first replay is opened.
import { type Choice, doubtsRules, labelOf } from '../../../../shared/src/replay/choose-rules.ts';
import { FileError, kindOf } from '../../../../shared/src/replay/container.ts';
import { frozenViewing } from '../../../../shared/src/replay/frozen-viewing.ts';
import { ReplayPlayer, viewingOf } from '../../../../shared/src/replay/replay-player.ts';
import type { Game } from '../../../../shared/src/rules/game.ts';
import { textOf } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';
import type { GameEntry } from '../loading/game-entry.ts';
import type { GameLibrary } from '../loading/game-library.ts';
import { loading } from '../loading/load-failure.ts';
import { FollowBar } from '../match/follow-bar.tsx';
import { MatchScreen, type ShowReplay } from '../match/match-screen.ts';
import { Overlay } from '../match/overlay.ts';
import { Toolbar } from '../match/toolbar.tsx';
import { problemNotice } from '../notices/problems.ts';
import type { Notice } from '../notices/status-panel.tsx';
import { Button } from '../parts.tsx';
import { offersSaves, showTitle } from '../portal.ts';
import { saveOfFrame } from './from-here.ts';
import { ReplayBar } from './replay-bar.tsx';
import { rulesFor } from './shelf.ts';

interface Listeners {
  /** Hears which game the file is from. */
  onGame(entry: GameEntry): void;
  /** Takes the save that Play from here has made, or why there is none. */
  onSave(save: Blob | Notice): void;
}

/** Reads a file, and downloads its game and rules. A desync report gives its explanation. */
export async function prepareReplay(
  file: Blob,
  library: GameLibrary,
  listeners: Listeners,
  cancelled: AbortSignal,
): Promise<ShowReplay | Notice> {
  const buffer = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new FileError('The file cannot be read.')));
  const bytes = new Uint8Array(buffer);
  const label = labelOf(kindOf(bytes) ?? 'replay', bytes);
  const entry = entryFor(label.gameId, library);
  listeners.onGame(entry);
  await loading(entry.title, library.prepare(entry));
  const game = library.readyRules.find(({ id }) => id === label.gameId);
  // Only a hot reload takes a game away again.
  if (!game) return prepareReplay(file, library, listeners, cancelled);
  const choice = await rulesFor(bytes, label, game, cancelled);
  // A player that is never shown would never be closed.
  cancelled.throwIfAborted();
  if (label.kind === 'desync report')
    return { text: words.desyncReport(), detail: namingMissing(choice, () => explanationOf(bytes, choice)) };
  const player = namingMissing(choice, () => playerOf(bytes, choice, game));

  return (quality, exits, signal) => {
    const overlay = new Overlay(signal);
    function playFromHere(): void {
      player.isPaused = true;
      // A seek that is under way would otherwise go on, away from the frame that is saved.
      player.seek(player.playback.frame);
      const save = saveOfFrame(player);
      if (save) listeners.onSave(new Blob([save.slice()]));
      else listeners.onSave({ text: choice.frozenPath ? words.rulesTooOld() : words.unfitToSave() });
    }
    showTitle(entry.title);
    overlay.show(() => (
      <>
        <Toolbar
          overlay={overlay}
          title={textOf(entry.title)}
          onLeave={exits.toMenu}
          options={offersSaves() && <Button onPress={playFromHere}>{words.playFromHere()}</Button>}
        />
        <FollowBar overlay={overlay} session={player} />
        <ReplayBar player={player} onPlayFromHere={offersSaves() ? playFromHere : undefined} />
      </>
    ));
    const afterDraw = (): Notice | undefined => {
      if (player.problem) return problemNotice(player.problem, exits);
      return player.progress < 1 ? { text: words.seeking(), progress: player.progress } : undefined;
    };
    const firstFollowed = player.replay.savedBy;
    return new MatchScreen(
      { overlay, session: player, client: undefined, quality, library, firstFollowed, afterDraw },
      signal,
    );
  };
}

function playerOf(file: Uint8Array, { reader, frozenPath, missing }: Choice, game: Game): ReplayPlayer {
  const viewing = frozenPath
    ? frozenViewing(file, reader, game)
    : viewingOf(reader.decodeReplay(file, [game]));
  return new ReplayPlayer({ ...viewing, missing });
}

function explanationOf(file: Uint8Array, { reader, missing }: Choice): string {
  const lines = reader.explain(reader.decodeDesyncReport(file, reader.games));
  return [...lines, ...(missing && doubtsRules(lines) ? [missing] : [])].join('\n');
}

function namingMissing<Result>({ missing }: Choice, open: () => Result): Result {
  try {
    return open();
  } catch (error) {
    throw missing && error instanceof FileError ? new FileError(`${error.message} ${missing}`) : error;
  }
}

function entryFor(gameId: string, library: GameLibrary): GameEntry {
  const entry = library.find(gameId);
  if (entry) return entry;
  const known = library.ids.join(', ');
  throw new FileError(`The file is from the game '${gameId}', and this project has only ${known}.`);
}
