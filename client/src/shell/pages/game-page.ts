// A game's own page, such as a map editor.
import { Refusal } from '../../../../shared/src/protocol/problems.ts';
import type { Game } from '../../../../shared/src/rules/game.ts';
import { storedChoices } from '../../../../shared/src/rules/settings.ts';
import { element } from '../../dom.ts';
import { textOf } from '../../words/catalogue.ts';
import type { GamePage } from '../loading/game-entry.ts';
import { loading } from '../loading/load-failure.ts';
import { keepPracticeInHand, type MatchOptions, prepareMatch } from '../loading/prepare-match.ts';
import { showLiveMatch } from '../match/live-match.tsx';
import type { Screen } from '../match/match-screen.ts';
import { showNotice } from '../notices/status-panel.tsx';
import { slot } from '../parts.tsx';

interface Options extends Omit<MatchOptions, 'mustExist'> {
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
    throw new Refusal('BAD_SETTING', `'page' must be ${ids || `left out for ${entry.game.id}`}.`);
  }
  const { showPage } = await loading(page.title, page.download());
  if (signal.aborted) return;
  keepPracticeInHand();

  const root = element('div', 'game-page');
  const reveal = (): void => {
    showNotice(undefined);
    root.hidden = false;
    document.title = textOf(page.title);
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
  slot('game').after(root);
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
