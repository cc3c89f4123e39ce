// A game's own page, such as a map editor.
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import type { Game } from '../../../shared/src/rules/game.ts';
import { storedChoices } from '../../../shared/src/rules/settings.ts';
import { element } from '../dom.ts';
import { byId } from './controls.ts';
import type { GamePage } from './game-entry.ts';
import type { GameLibrary } from './game-library.ts';
import type { PlayRequest } from './link.ts';
import { showLiveMatch } from './live-match.ts';
import { loading } from './load-failure.ts';
import type { Exits } from './notices.ts';
import { keepPracticeInHand } from './practice.ts';
import { prepareMatch } from './prepare-match.ts';
import type { Screen } from './screen.ts';
import { showNotice } from './status-panel.ts';

interface Options {
  readonly request: PlayRequest;
  readonly library: GameLibrary;
  readonly exits: Exits;
  readonly file: File | undefined;
  onScreen(screen: Screen): void;
  /** Has the browser's next Back call this, and leave the page as it is. */
  takeBack(onBack: () => void): void;
}

/** Shows the page that the request names, until `signal` aborts. */
export async function showGamePage(options: Options, signal: AbortSignal): Promise<void> {
  const { request, library, exits, file, onScreen } = options;
  const entry = library.find(request.gameId ?? library.defaultId);
  if (!entry) throw new Refusal('UNKNOWN_GAME');
  const pages = entry.pages ?? [];
  const page = pages.find(({ id }) => id === request.page);
  if (!page) {
    const ids = pages.map(({ id }) => id).join(' or ');
    throw new Refusal('BAD_SETTING', `'page' must be ${ids || `left out for ${entry.title}`}.`);
  }
  const { showPage } = await loading(page.title, page.download());
  if (signal.aborted) return;
  keepPracticeInHand();

  const root = element('main', 'game-page');
  const reveal = (): void => {
    showNotice(undefined);
    root.hidden = false;
    document.title = page.title;
    onScreen({ name: 'menu' });
  };
  const practise: GamePage['practise'] = async (settings, stop) => {
    const lifetime = new AbortController();
    const end = (): void => lifetime.abort();
    const ended = new Promise((resolve) => lifetime.signal.addEventListener('abort', resolve));
    let isLeaving = false;
    const leave = (): void => {
      if (!isLeaving && !lifetime.signal.aborted) history.back();
      isLeaving = true;
    };
    signal.addEventListener('abort', end, { signal: lifetime.signal });
    stop?.addEventListener('abort', leave, { signal: lifetime.signal });
    // The match has an entry of its own in the history, so every way out of it is Back.
    history.pushState(history.state, '');
    options.takeBack(end);
    root.hidden = true;
    try {
      await startPractice({ ...options, exits: { ...exits, toMenu: leave } }, settings, lifetime.signal);
    } catch (error) {
      leave();
      throw error;
    } finally {
      await ended;
      if (!signal.aborted) reveal();
    }
  };
  byId('game').after(root);
  signal.addEventListener('abort', () => root.remove());
  reveal();
  showPage({ root, signal, file, toMenu: exits.toMenu, practise });
}

type Settings = Parameters<GamePage['practise']>[0];

async function startPractice(options: Options, settings: Settings, signal: AbortSignal): Promise<void> {
  const request = { ...options.request, offline: true, spectate: false, roomCode: undefined, choices: {} };
  const match = { ...options, request, mustExist: false };
  const way = await prepareMatch(match, signal);
  if (signal.aborted) return;
  const gameId = request.gameId ?? options.library.defaultId;
  // A link can choose only some settings, so the page's own relay gets the others as the game's defaults.
  const connect: typeof way.connect = (games, ...rest) =>
    way.connect(
      games.map((game) => (game.id === gameId ? withDefaults(game, settings) : game)),
      ...rest,
    );
  options.onScreen({ name: 'match', match: showLiveMatch({ ...match, ...way, connect }, signal) });
}

function withDefaults(game: Game, settings: Settings): Game {
  const changed = Object.entries(storedChoices(game.settings, settings)).map(([name, initial]) => [
    name,
    { ...game.settings[name], initial },
  ]);
  return { ...game, settings: { ...game.settings, ...Object.fromEntries(changed) } };
}
