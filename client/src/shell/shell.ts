import { cleanName } from '@lockstep-arena/shared/protocol/names.ts';
import { Refusal } from '@lockstep-arena/shared/protocol/problems.ts';
import type { ReplayPlayer } from '@lockstep-arena/shared/replay/replay-player.ts';
import { PageClient } from '../net/page-client.ts';
import type { ClientGame } from '../view/define-client.ts';
import { changedLink, inviteLink, menuLink, type PlayRequest, readLink } from './link.ts';
import { MatchScreen } from './match-screen.ts';
import { playerName, showMenu } from './menu.ts';
import { NetGraph } from './net-graph.ts';
import { type Exits, LiveNotices, problemNotice } from './notices.ts';
import { downloadReplay } from './replay/downloads.ts';
import { acceptReplays } from './replay/opener.ts';
import { ReplayBar } from './replay/replay-bar.ts';
import { type Notice, showNotice } from './status-panel.ts';
import { seatToken } from './storage.ts';
import { Toolbar } from './toolbar.ts';

/** Shows what the page's address asks for: the menu or a match. A replay file can take the place of either. */
export class Shell implements Exits {
  screen: MatchScreen | undefined;
  private clientGames: readonly ClientGame[];
  /** Aborted to take down whatever is showing, with all of its listeners and timers. */
  private lifetime = new AbortController();

  constructor(clientGames: readonly ClientGame[]) {
    this.clientGames = clientGames;
    window.addEventListener('popstate', () => this.route());
    acceptReplays(() => this.clientGames.map(({ game }) => game), this.watch);
    this.route();
  }

  /** Swaps in new view code, and keeps the match. */
  replaceGames(clientGames: readonly ClientGame[]): void {
    this.clientGames = clientGames;
    this.screen?.unmount();
  }

  readonly toMenu = (): void => {
    const wasRefused = !this.screen?.options.session.playback;
    history.pushState(null, '', menuLink(new URL(location.href), wasRefused));
    this.route();
  };

  readonly reopen = (changes: Readonly<Record<string, string | undefined>>): void => {
    history.replaceState(null, '', changedLink(new URL(location.href), changes));
    this.route();
  };

  private route(): void {
    this.show((request, signal) => {
      if (request.roomCode || request.offline || request.spectate) return this.play(request, false, signal);
      const start = (url: URL, mustExist = false): void => {
        history.pushState(null, '', url);
        this.show((chosen, playSignal) => this.play(chosen, mustExist, playSignal));
      };
      showMenu(this.clientGames, request, start, signal);
    });
  }

  /** Takes down what is showing, and opens something else in its place. */
  private show(open: (request: PlayRequest, signal: AbortSignal) => void): void {
    this.lifetime.abort();
    this.lifetime = new AbortController();
    this.screen = undefined;
    showNotice(undefined);
    try {
      open(readLink(new URL(location.href)), this.lifetime.signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showNotice(problemNotice(error, this));
    }
  }

  private play(request: PlayRequest, mustExist: boolean, signal: AbortSignal): void {
    const { roomCode, choices, spectate, offline, net, quality } = request;
    const games = this.clientGames.map(({ game }) => game);
    const name = cleanName(request.name ?? playerName());
    const hello = {
      token: seatToken(),
      name,
      spectate,
      roomCode,
      mustExist,
      gameId: request.gameId ?? games[0].id,
      choices,
    };
    const client = new PageClient(
      { games, relayUrl: offline ? undefined : request.relayUrl, net, hello },
      signal,
    );
    const toolbar = new Toolbar(this.toMenu, signal);
    toolbar.offerReplay(() => {
      const recording = client.recording();
      if (recording) downloadReplay(recording);
    }, signal);
    const netGraph = new NetGraph(client, signal);
    const notices = new LiveNotices(client, this);

    client.onWelcome = ({ roomCode: room, gameId }) => {
      document.title = this.findGame(gameId)?.title ?? document.title;
      if (offline) return;
      // With the room in the address, a reload comes back to it.
      const url = changedLink(new URL(location.href), {
        room,
        game: gameId === games[0].id ? undefined : gameId,
      });
      history.replaceState(null, '', url);
      toolbar.offerInvite({ roomCode: room, url: inviteLink(url) });
    };
    const afterDraw = (nowMs: number): ReturnType<LiveNotices['current']> => {
      netGraph.draw(nowMs);
      toolbar.offerPrediction(this.screen?.view?.canPredict ?? false);
      return notices.current(nowMs);
    };
    this.screen = new MatchScreen(
      { session: client, client, quality, findGame: this.findGame, afterDraw },
      signal,
    );
  }

  private readonly watch = (player: ReplayPlayer): void => {
    // Leaving first takes the room out of the address, so that a reload does not join it again.
    if (this.screen?.options.client) this.toMenu();
    this.show(({ quality }, signal) => {
      new Toolbar(this.toMenu, signal);
      const bar = new ReplayBar(player, signal);
      const afterDraw = (): Notice | undefined =>
        player.problem ? problemNotice(player.problem, this) : bar.draw();
      this.screen = new MatchScreen(
        { session: player, client: undefined, quality, findGame: this.findGame, afterDraw },
        signal,
      );
    });
  };

  private readonly findGame = (gameId: string): ClientGame | undefined =>
    this.clientGames.find(({ game }) => game.id === gameId);
}
