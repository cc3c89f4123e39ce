import { cleanName } from '../../../shared/src/protocol/names.ts';
import { newRoomCode, parseRoomCode } from '../../../shared/src/protocol/room-code.ts';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import { browserRandom } from '../net/browser-random.ts';
import { element, setText } from '../dom.ts';
import { byId, onClick } from './controls.ts';
import { onEnter } from './fields.ts';
import { pageForLink } from './find-page.ts';
import { showGameCards } from './game-cards.ts';
import { modeTitle } from './game-entry.ts';
import type { GameLibrary } from './game-library.ts';
import { changedLink, type PlayRequest, readLink, withChoices } from './link.ts';
import { hasLoaded } from './load-failure.ts';
import { builtFactsOf } from './menu-facts.ts';
import { editName } from './name-field.ts';
import { isPracticeInHand } from './practice.ts';
import { showRoomList } from './room-list.ts';
import { playerName, savedDraft, saveDraft, savePreferences } from './storage.ts';
import type { Visit } from './visit.ts';

/** Shows the menu until `signal` aborts. Each choice becomes a link, which `play` is to open. */
export function showMenu(
  library: GameLibrary,
  request: PlayRequest,
  play: (url: URL, via: Visit['via']) => void,
  signal: AbortSignal,
): void {
  const { entries } = library;
  const menu = byId('menu');
  const [name, code] = ['name', 'code'].map((id) => byId<HTMLInputElement>(id));
  const [gameChoice, modeChoice] = ['game-choice', 'mode-choice'].map((id) => byId<HTMLSelectElement>(id));
  menu.hidden = false;
  signal.addEventListener('abort', () => (menu.hidden = true));
  editName(name, cleanName(request.name ?? '', playerName()), byId('name-note'), signal);
  code.value = savedDraft('code');
  showCodeError('');

  let isInReach = true;
  /** With the site gone, only what this page has already downloaded can be chosen. */
  const showReach = (): void => {
    const offer = (button: Element, isInHand = false): boolean =>
      button.toggleAttribute('disabled', !isInReach && !isInHand);
    // The note takes the place of Quick play, so that the other buttons stay where they are.
    byId('site-note').hidden = isInReach;
    byId('quick-play').hidden = !isInReach;
    for (const id of ['quick-play', 'create', 'join']) offer(byId(id));
    offer(byId('practice'), isPracticeInHand(library, gameChoice.value));
    offer(byId('open-replay'), hasLoaded('The replay viewer'));
    for (const button of byId('game-pages').children) offer(button, hasLoaded(button.textContent));
  };

  const linkedIndex = Math.max(
    0,
    entries.findIndex(({ game }) => game.id === request.gameId),
  );
  const showGame = (): void => {
    const entry = entries[gameChoice.selectedIndex];
    const modes = builtFactsOf(entry.game.id)?.modes ?? [];
    document.title = entry.title;
    setText(byId('menu-title'), entry.title);
    setText(byId('menu-tagline'), entry.tagline);
    modeChoice.replaceChildren(
      ...modes.map(
        (mode) =>
          new Option(
            modeTitle(mode),
            mode,
            false,
            mode.toLowerCase() === request.choices.mode?.toLowerCase(),
          ),
      ),
    );
    byId('mode-field').hidden = modes.length < 2;
    byId('game-pages').replaceChildren(
      ...(entry.pages ?? []).map(({ id, title }) => {
        const button = element('button', '', title);
        onClick(button, () => start({ game: entry.game.id, mode: undefined, page: id }));
        return button;
      }),
    );
    showReach();
  };
  gameChoice.replaceChildren(...entries.map((entry) => new Option(entry.title, entry.game.id)));
  gameChoice.selectedIndex = linkedIndex;
  gameChoice.addEventListener('change', showGame, { signal });
  byId('game-field').hidden = entries.length < 2;
  showGame();
  showGameCards(entries, gameChoice, signal);

  const url = new URL(location.href);
  const chosenLink = (): URL => {
    const game = gameChoice.selectedIndex > 0 ? gameChoice.value : undefined;
    const mode = modeChoice.selectedIndex > 0 ? modeChoice.value : undefined;
    const base = gameChoice.selectedIndex === linkedIndex ? url : withChoices(url, {});
    const linkedName = readLink(new URL(location.href)).name;
    return changedLink(base, { name: linkedName, game, 'set.mode': undefined, mode });
  };
  // In the address, the choice outlasts a reload.
  for (const choice of [gameChoice, modeChoice])
    choice.addEventListener('change', () => history.replaceState(history.state, '', chosenLink()), {
      signal,
    });

  const start = (changes: Readonly<Record<string, string | undefined>>, via?: Visit['via']): void => {
    if (request.name) savePreferences({ name: cleanName(name.value, playerName()) });
    play(changedLink(chosenLink(), { name: undefined, ...changes }), via);
  };
  const join = (): void => {
    const page = pageForLink(entries, url, code.value);
    if (page) {
      saveDraft('code', '');
      return play(page, undefined);
    }
    const room = parseRoomCode(code.value);
    // The room says what it plays, whatever is chosen above.
    if (room) return start({ room, game: undefined, mode: undefined }, 'typing');
    showCodeError(new Refusal('BAD_ROOM_CODE').message);
    code.focus();
    byId('join-form').scrollIntoView({ block: 'nearest' });
  };
  const create = (): void => {
    const room = newRoomCode(browserRandom());
    start({ room, ...builtFactsOf(gameChoice.value)?.whenCreated }, 'creating');
  };
  onEnter(name, () => byId('quick-play').click(), signal);
  onEnter(code, () => byId('join').click(), signal);
  code.addEventListener('input', () => saveDraft('code', code.value), { signal });
  code.addEventListener('input', () => showCodeError(''), { signal });
  onClick(byId('quick-play'), () => start({}), signal);
  onClick(byId('join'), join, signal);
  onClick(byId('create'), create, signal);
  onClick(byId('practice'), () => start({ offline: '1' }), signal);
  showRoomList(
    entries,
    request.relayUrl,
    ({ code: room, gameId: game, mode }) => start({ room, game, mode }, 'public'),
    (isReached) => {
      isInReach = isReached;
      showReach();
    },
    signal,
  );
}

function showCodeError(text: string): void {
  setText(byId('menu-error'), text);
  byId('code').setAttribute('aria-invalid', String(text !== ''));
}
