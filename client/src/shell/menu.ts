import {
  cleanName,
  MAX_NAME_LENGTH,
  newRoomCode,
  parseRoomCode,
} from '@lockstep-arena/shared/protocol/names.ts';
import { Refusal } from '@lockstep-arena/shared/protocol/problems.ts';
import { browserRandom } from '../net/browser-random.ts';
import { setText } from '../dom.ts';
import { byId, onClick } from './dom.ts';
import { type GameEntry, titleOf } from './game-entry.ts';
import { changedLink, type PlayRequest, withoutChoices } from './link.ts';
import type { MenuFacts } from './menu-facts.ts';
import { playerName, savePreferences } from './storage.ts';

/** Safari ends a composition before the Enter that ended it, and marks that key with this code. */
const COMPOSING_KEY_CODE = 229;

/** Set by the build. */
declare const BUILT_MENU_FACTS: [gameId: string, MenuFacts][];

/** Shows the menu until `signal` aborts. Each choice becomes a link, which `play` is to open. */
export function showMenu(
  entries: readonly GameEntry[],
  request: PlayRequest,
  play: (url: URL, mustExist?: boolean) => void,
  signal: AbortSignal,
): void {
  const facts = new Map(BUILT_MENU_FACTS);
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
    entries.findIndex(({ game }) => game.id === request.gameId),
  );
  const showGame = (): void => {
    const entry = entries[gameChoice.selectedIndex];
    const modes = facts.get(entry.game.id)?.modes ?? [];
    document.title = titleOf(entry);
    setText(byId('menu-title'), titleOf(entry));
    setText(byId('menu-tagline'), entry.tagline ?? '');
    modeChoice.replaceChildren(
      ...modes.map(
        (mode) =>
          new Option(mode[0].toUpperCase() + mode.slice(1), mode, false, mode === request.choices.mode),
      ),
    );
    byId('mode-field').hidden = modes.length < 2;
  };
  gameChoice.replaceChildren(...entries.map((entry) => new Option(titleOf(entry), entry.game.id)));
  gameChoice.selectedIndex = linkedIndex;
  gameChoice.addEventListener('change', showGame, { signal });
  byId('game-field').hidden = entries.length < 2;
  showGame();

  const start = (changes: Readonly<Record<string, string | undefined>>, mustExist?: boolean): void => {
    savePreferences({ name: cleanName(name.value) });
    const url = new URL(location.href);
    const game = gameChoice.selectedIndex > 0 ? gameChoice.value : undefined;
    const mode = modeChoice.selectedIndex > 0 ? modeChoice.value : undefined;
    const base = gameChoice.selectedIndex === linkedIndex ? url : withoutChoices(url);
    play(changedLink(base, { name: undefined, game, mode, ...changes }), mustExist);
  };
  const join = (): void => {
    const room = parseRoomCode(code.value);
    // The room says what it plays, whatever is chosen above.
    if (room) start({ room, game: undefined, mode: undefined }, true);
    else setText(byId('menu-error'), new Refusal('BAD_ROOM_CODE').message);
  };
  const create = (): void => {
    const room = newRoomCode(browserRandom());
    start(facts.get(gameChoice.value)?.hasLobby ? { room, 'set.lobby': '1' } : { room });
  };
  onSubmit(byId('play-form'), () => start({}), signal);
  onSubmit(byId('join-form'), join, signal);
  onClick(byId('create'), create, signal);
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
