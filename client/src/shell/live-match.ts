import { cleanName } from '@lockstep-arena/shared/protocol/names.ts';
import { PageClient, type PageClientOptions } from '../net/page-client.ts';
import { titleOf } from './game-entry.ts';
import type { GameLibrary } from './game-library.ts';
import { changedLink, inviteLink, type PlayRequest } from './link.ts';
import { MatchScreen } from './match-screen.ts';
import { NetGraph } from './net-graph.ts';
import { type Exits, LiveNotices } from './notices.ts';
import { saveReplay } from './save-file.ts';
import type { Notice } from './status-panel.ts';
import { playerName, seatToken } from './storage.ts';
import { Toolbar } from './toolbar.ts';

export interface LiveMatchOptions {
  readonly request: PlayRequest;
  readonly mustExist: boolean;
  readonly library: GameLibrary;
  readonly connect: PageClientOptions['connect'];
  readonly exits: Exits;
}

/** Joins a match, online or offline, and shows it until `signal` aborts. */
export function showLiveMatch(options: LiveMatchOptions, signal: AbortSignal): MatchScreen {
  const { request, mustExist, library, connect, exits } = options;
  const { roomCode, choices, spectate, offline, net, quality } = request;
  const defaultId = library.entries[0].game.id;
  const hello = {
    token: seatToken(),
    name: cleanName(request.name ?? playerName()),
    spectate,
    roomCode,
    mustExist,
    gameId: request.gameId ?? defaultId,
    choices,
  };
  const games = library.allReady.map(({ clientGame }) => clientGame.game);
  const client = new PageClient({ games, connect, net, hello }, signal);
  const toolbar = new Toolbar(exits.toMenu, signal);
  toolbar.offerReplay(() => {
    const recording = client.recording();
    if (recording) saveReplay(recording);
  }, signal);
  const netGraph = new NetGraph(client, signal);
  const notices = new LiveNotices(client, exits);

  client.onOtherGame = ({ roomCode: room, gameId: game }) => {
    // The relay holds the seat while that game downloads.
    if (library.find(game)) exits.reopen({ room, game });
  };
  client.onWelcome = ({ roomCode: room, gameId }) => {
    const entry = library.find(gameId);
    if (entry) document.title = titleOf(entry);
    if (offline) return;
    // With the room in the address, a reload comes back to it.
    const url = changedLink(new URL(location.href), {
      room,
      game: gameId === defaultId ? undefined : gameId,
    });
    history.replaceState(null, '', url);
    toolbar.offerInvite({ roomCode: room, url: inviteLink(url) });
  };
  const afterDraw = (nowMs: number): Notice | undefined => {
    netGraph.draw(nowMs);
    toolbar.offerPrediction(screen.view?.canPredict ?? false);
    return notices.current(nowMs);
  };
  const screen: MatchScreen = new MatchScreen(
    { session: client, client, quality, library, invite: () => toolbar.invite, afterDraw },
    signal,
  );
  return screen;
}
