import { Refusal } from '../../../shared/src/protocol/problems.ts';
import { hooks } from '../hooks.ts';
import type { LinkParameters } from '../page-hooks.ts';
import { textOf } from '../words/catalogue.ts';
import { words } from '../words/index.ts';
import {
  changeAddress,
  changedLink,
  currentVisit,
  hasRelay,
  menuLink,
  type PlayRequest,
  readLink,
  type Visit,
} from './link.ts';
import type { GameEntry } from './loading/game-entry.ts';
import { GameLibrary } from './loading/game-library.ts';
import { LoadFailure, loading, reloadIfReachable, reloadWhenReady } from './loading/load-failure.ts';
import { isPracticeInHand, prepareMatch, type SavedStart } from './loading/prepare-match.ts';
import { takeTicket } from './loading/sign-in.ts';
import { showLiveMatch } from './match/live-match.tsx';
import type { Screen, ShowReplay } from './match/match-screen.ts';
import { builtFactsOf } from './menu/menu-facts.ts';
import { menuPage } from './menu/menu-page.ts';
import { showMenu } from './menu/menu.tsx';
import { type Exits, problemNotice, waysOut, wayToMenu } from './notices/problems.ts';
import { type Notice, showNotice } from './notices/status-panel.tsx';
import { acceptFiles, loadSavesDialog } from './opener.tsx';
import { pageForFile, pageForLink } from './pages/find-page.ts';
import { offers, showTitle } from './portal.ts';
import { saveDraft, saveGuests } from './storage.ts';

/** Shows what the page's address asks for: the menu or a match. A replay or a save can take the place of either. */
export class Shell implements Exits {
  screen: Screen = { name: 'loading' };
  private readonly library: GameLibrary;
  /** Aborted to take down whatever is showing, with all of its listeners and timers. */
  private lifetime = new AbortController();
  /** While set, the browser's Back calls it in place of opening the address anew. */
  private onBack: (() => void) | undefined;
  /** What the match that was last chosen goes on from. */
  private saved: SavedStart | undefined;
  private openSaves = (): void => {};

  constructor(entries: readonly GameEntry[]) {
    this.library = new GameLibrary(entries);
  }

  open(): void {
    window.addEventListener('popstate', () => (this.onBack ? this.onBack() : this.route()));
    const { isRetry, ...visit } = currentVisit();
    if (isRetry) history.replaceState(visit, '');
    this.route(isRetry);
    const { library, watch, offerFor } = this;
    this.openSaves = acceptFiles({
      library,
      watch,
      offerFor,
      resume: (url, saved) => this.start(url, 'save', saved),
    });
  }

  /** Swaps in new view code, and keeps the match. */
  replaceGames(entries: readonly GameEntry[]): void {
    this.library.replace(entries);
    if (this.screen.name === 'match') void this.screen.match.reloadView();
    else this.route(this.screen.name !== 'menu');
  }

  /** After an edit of the rules: enters the match again, with any new code, and offline from a save. */
  reenter(entries = this.library.entries, saved?: SavedStart): void {
    this.library.replace(entries);
    this.saved = saved;
    history.replaceState(saved ? ({ via: 'save' } satisfies Visit) : null, '');
    this.route(true);
  }

  readonly toMenu = (): void => {
    const url = new URL(location.href);
    const { problem } =
      this.screen.name === 'match' ? this.screen.match.session : { problem: undefined, ...this.screen };
    // A wrong code waits in its field, to be put right.
    if (problem?.code === 'NO_SUCH_ROOM' || problem?.code === 'BAD_ROOM_CODE')
      saveDraft('code', url.searchParams.get('room') ?? '');
    history.pushState(null, '', menuLink(url));
    this.route();
  };

  readonly reopen = (changes: LinkParameters): void => {
    changeAddress(changes);
    // Without its room, the link of a match means quick play.
    this.route(true);
  };

  readonly canPractise = (): boolean => {
    const query = new URL(location.href).searchParams;
    const isOnline = !query.has('offline') && !query.has('page');
    return isOnline && offers('practice') && isPracticeInHand(this.library, this.linkedGameId);
  };

  private get linkedGameId(): string {
    return new URL(location.href).searchParams.get('game')?.toLowerCase() ?? this.library.defaultId;
  }

  /** In an entry of its own, so that Back leads to the room. */
  readonly practise = (): void => {
    const ofTheRoom = [
      'room',
      'spectate',
      ...Object.keys(builtFactsOf(this.linkedGameId)?.whenCreated ?? {}),
    ];
    const changes = { ...Object.fromEntries(ofTheRoom.map((name) => [name, undefined])), offline: '1' };
    this.start(changedLink(new URL(location.href), changes), undefined);
  };

  readonly reload = (): void => {
    void this.show((_, signal) => {
      showNotice({ text: words.waitingForRelay(), progress: 'unknown', actions: waysOut(this) });
      return reloadWhenReady(signal);
    });
  };

  /** Quick play has the menu's address until it has found a room, so the caller says which is meant. */
  private route(isQuickPlay = false): void {
    takeTicket();
    void this.show((request, signal) => {
      if (request.page) return this.openPage(request, signal);
      const isOnline = request.roomCode || request.spectate || isQuickPlay;
      if (request.offline || (isOnline && hasRelay())) return this.play(request, signal);
      const page = pageForLink(this.library.entries, new URL(location.href), location.hash);
      if (page) {
        history.replaceState(history.state, '', page);
        return this.openPage(readLink(page), signal);
      }
      return this.openMenu(request, signal);
    });
  }

  private async openMenu(request: PlayRequest, signal: AbortSignal): Promise<void> {
    const { library } = this;
    const own = hooks.menu && (await loading(words.theMenu, hooks.menu()));
    if (signal.aborted) return;
    const menu = menuPage(library, this.start, () => this.openSaves(), signal);
    this.screen = { name: 'menu' };
    saveGuests([]);
    showTitle(library.entries[0].title);
    if (own) own.showMenu(menu);
    else showMenu(menu, library, request);
  }

  /** Opens what was chosen in the menu. */
  private readonly start = (url: URL, via: Visit['via'], saved?: SavedStart): void => {
    this.saved = saved;
    history.pushState({ via } satisfies Visit, '', url);
    this.route(true);
  };

  private retry(isRetry: boolean): void {
    void this.show(async (_, signal) => {
      showNotice({ text: words.loading(), progress: 'unknown' });
      if (!(await reloadIfReachable(signal, { ...currentVisit(), isRetry })) && !signal.aborted)
        this.route(isRetry);
    });
  }

  /** Takes down what is showing, and opens something else in its place. */
  private async show(
    open: (request: PlayRequest, signal: AbortSignal) => Promise<void> | void,
  ): Promise<void> {
    this.lifetime.abort();
    this.onBack = undefined;
    this.lifetime = new AbortController();
    const { signal } = this.lifetime;
    this.screen = { name: 'loading' };
    showNotice(undefined);
    try {
      await open(readLink(new URL(location.href)), signal);
    } catch (problem) {
      if (!(problem instanceof Refusal || problem instanceof LoadFailure)) throw problem;
      if (!signal.aborted) this.fail(problem);
    }
  }

  private fail(problem: Refusal | LoadFailure): void {
    this.screen = { name: 'failed', problem };
    if (problem instanceof Refusal) return showNotice(problemNotice(problem, this));
    const retry = (): void => this.retry(problem.what !== words.theMenu);
    if (problem.mayBeRemembered) return retry();
    showNotice({
      text: problem.message,
      problemCode: problem.code,
      detail: problem.cause.message,
      actions: { [problem.retryLabel]: retry, ...wayToMenu(this) },
    });
  }

  private async play(request: PlayRequest, signal: AbortSignal): Promise<void> {
    const { library } = this;
    const { via, autosaveId } = currentVisit();
    let saved = via === 'save' ? this.saved : undefined;
    if (request.offline && !saved && (autosaveId || via === 'save')) {
      if (autosaveId) saved = await (await loadSavesDialog()).autosavedStart(autosaveId);
      if (signal.aborted) return;
      if (!saved) return this.offerSaves();
    }
    // There is nothing to watch in a room that would have to be made.
    const mustExist =
      request.roomCode !== undefined &&
      (via === 'typing' || via === 'public' || (via === 'save' && !saved) || request.spectate) &&
      !request.offline;
    const way = await prepareMatch({ request, mustExist, library, exits: this }, signal);
    if (signal.aborted) return;
    const match = showLiveMatch({ request, mustExist, library, saved, ...way, exits: this }, signal);
    this.screen = { name: 'match', match };
  }

  /** In place of a match whose save is no longer in hand. */
  private offerSaves(): void {
    history.replaceState(null, '', menuLink(new URL(location.href)));
    this.route();
    this.openSaves();
  }

  private async openPage(request: PlayRequest, signal: AbortSignal, file?: File): Promise<void> {
    showNotice({ text: words.loading(), progress: 'unknown' });
    const onScreen = (screen: Screen): void => void (this.screen = screen);
    const takeBack = (onBack: () => void): void => {
      const address = location.search;
      this.onBack = () => {
        this.onBack = undefined;
        // The player may have gone back by several entries.
        if (location.search === address) onBack();
        else this.route();
      };
    };
    const { showGamePage } = await loading(words.thePage, import('./pages/game-page.ts'));
    if (signal.aborted) return;
    await showGamePage({ request, library: this.library, exits: this, file, onScreen, takeBack }, signal);
  }

  /** For a file that is no replay, but that one of the games' own pages opens. */
  private readonly offerFor = async (file: File): Promise<Notice | undefined> => {
    const found = await pageForFile(this.library.entries, new URL(location.href), file);
    if (!found) return undefined;
    const open = (): void => {
      history.pushState(null, '', found.url);
      void this.show((request, signal) => this.openPage(request, signal, file));
    };
    return {
      text: words.notAReplay(textOf(found.page.opens?.what ?? '')),
      actions: { [words.openIn(textOf(found.page.title))]: open },
    };
  };

  private readonly watch = (showReplay: ShowReplay): void => {
    // Leaving first takes the room out of the address, so that a reload does not join it again.
    const isWatching = this.screen.name === 'match' && !this.screen.match.client;
    if (!isWatching && this.screen.name !== 'menu') this.toMenu();
    // An entry of its own, so that Back leads to the menu.
    if (!isWatching) history.pushState(null, '');
    void this.show(({ quality }, signal) => {
      this.screen = { name: 'match', match: showReplay(quality, this, signal) };
    });
  };
}
