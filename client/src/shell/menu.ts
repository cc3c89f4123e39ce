import {
  cleanName,
  MAX_NAME_LENGTH,
  newRoomCode,
  parseRoomCode,
} from '@lockstep-arena/shared/protocol/names.ts';
import { Refusal } from '@lockstep-arena/shared/protocol/problems.ts';
import { modeNames } from '@lockstep-arena/shared/rules/settings.ts';
import { browserRandom } from '../net/offline-relay.ts';
import type { ClientGame } from '../view/define-client.ts';
import { setText } from '../view/dom.ts';
import { byId, onClick } from './dom.ts';
import { changedLink, type PlayRequest, withoutChoices } from './link.ts';
import { preferences, savePreferences } from './storage.ts';

/** Safari ends a composition before the Enter that ended it, and marks that key with this code. */
const COMPOSING_KEY_CODE = 229;

/** The name that this browser last played under, or a new one. */
export function playerName(): string {
  if (!preferences.name) savePreferences({ name: `Player ${browserRandom().between(100, 999)}` });
  return preferences.name;
}

/** Shows the menu until `signal` aborts. Each choice becomes a link, which `play` is to open. */
export function showMenu(
  clientGames: readonly ClientGame[],
  request: PlayRequest,
  play: (url: URL, mustExist?: boolean) => void,
  signal: AbortSignal,
): void {
  const menu = byId('menu');
  const [name, code] = ['name', 'code'].map((id) => byId<HTMLInputElement>(id));
  const [gameChoice, modeChoice] = ['game-choice', 'mode-choice'].map((id) => byId<HTMLSelectElement>(id));
  menu.hidden = false;
  signal.addEventListener('abort', () => (menu.hidden = true));
  name.value = cleanName(request.name ?? playerName());
  name.title = `Up to ${MAX_NAME_LENGTH} characters`;
  setText(byId('menu-error'), '');

  const linkedIndex = Math.max(
    0,
    clientGames.findIndex(({ game }) => game.id === request.gameId),
  );
  const showGame = (): void => {
    const { title, tagline, game } = clientGames[gameChoice.selectedIndex];
    const modes = modeNames(game.settings);
    document.title = title;
    setText(byId('menu-title'), title);
    setText(byId('menu-tagline'), tagline);
    modeChoice.replaceChildren(
      ...modes.map(
        (mode) =>
          new Option(mode[0].toUpperCase() + mode.slice(1), mode, false, mode === request.choices.mode),
      ),
    );
    byId('mode-field').hidden = modes.length < 2;
  };
  gameChoice.replaceChildren(...clientGames.map(({ title, game }) => new Option(title, game.id)));
  gameChoice.selectedIndex = linkedIndex;
  gameChoice.addEventListener('change', showGame, { signal });
  byId('game-field').hidden = clientGames.length < 2;
  showGame();

  const start = (changes: Readonly<Record<string, string>>, mustExist?: boolean): void => {
    savePreferences({ name: cleanName(name.value) });
    const url = new URL(location.href);
    const game = gameChoice.selectedIndex > 0 ? gameChoice.value : undefined;
    const mode = modeChoice.selectedIndex > 0 ? modeChoice.value : undefined;
    const base = gameChoice.selectedIndex === linkedIndex ? url : withoutChoices(url);
    play(changedLink(base, { name: undefined, game, mode, ...changes }), mustExist);
  };
  const join = (): void => {
    const room = parseRoomCode(code.value);
    if (room) start({ room }, true);
    else setText(byId('menu-error'), new Refusal('BAD_ROOM_CODE').message);
  };
  onSubmit(byId('play-form'), () => start({}), signal);
  onSubmit(byId('join-form'), join, signal);
  onClick(byId('create'), () => start({ room: newRoomCode(browserRandom()) }), signal);
  onClick(byId('practice'), () => start({ offline: '1' }), signal);
}

function onSubmit(form: HTMLElement, action: () => void, signal: AbortSignal): void {
  const submit = (event: Event): void => {
    event.preventDefault();
    action();
  };
  const ignoreComposingEnter = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && (event.isComposing || event.keyCode === COMPOSING_KEY_CODE))
      event.preventDefault();
  };
  form.addEventListener('submit', submit, { signal });
  form.addEventListener('keydown', ignoreComposingEnter, { signal });
}
