// All that a menu can do. Each choice becomes a link, which the shell opens.
import { cleanName } from '../../../../shared/src/protocol/names.ts';
import { newRoomCode, parseRoomCode } from '../../../../shared/src/protocol/room-code.ts';
import { element } from '../../dom.ts';
import { browserRandom } from '../../net/browser-random.ts';
import { fetchRoomList } from '../../net/public-rooms.ts';
import type { LinkParameters, MatchChoice, MenuPage } from '../../page-hooks.ts';
import { chooseLanguage, offeredLanguages } from '../language.ts';
import { changeAddress, changedLink, hasRelay, readLink, type Visit, withChoices } from '../link.ts';
import type { GameLibrary } from '../loading/game-library.ts';
import { pageForLink } from '../pages/find-page.ts';
import { slot } from '../parts.tsx';
import { playerName, saveDraft, savePreferences } from '../storage.ts';
import { builtFactsOf } from './menu-facts.ts';

const here = (): URL => new URL(location.href);

export function linkOf({ game, settings }: MatchChoice, { defaultId }: GameLibrary): URL {
  if (!game && !settings) return here();
  const choices = Object.entries(settings ?? {}).map(([name, value]) => [name, value?.toString()]);
  const url = withChoices(here(), Object.fromEntries(choices));
  return game ? changedLink(url, { game: game === defaultId ? undefined : game }) : url;
}

export function newCodeFor(gameId: string): string {
  return newRoomCode(browserRandom(), builtFactsOf(gameId)?.lasts);
}

export function menuPage(
  library: GameLibrary,
  open: (url: URL, via: Visit['via']) => void,
  openSaves: () => void,
  signal: AbortSignal,
): MenuPage {
  const root = element('div', 'menu-page');
  slot('game').after(root);
  signal.addEventListener('abort', () => root.remove());

  function start(choice: MatchChoice = {}, changes: LinkParameters = {}, via?: Visit['via']): void {
    if (readLink(here()).name) savePreferences({ name: menu.name });
    // A page with no relay can only practise.
    const offline = changes.offline ?? (hasRelay() || changes.page ? undefined : '1');
    open(changedLink(linkOf(choice, library), { name: undefined, ...changes, offline }), via);
  }

  function joinTyped(text: string): boolean {
    const [page, room] = [pageForLink(library.entries, here(), text), parseRoomCode(text)];
    if (page) {
      saveDraft('code', '');
      open(page, undefined);
    } else if (room) {
      // The room says what it plays, whatever else is chosen.
      start({}, { room, game: undefined, mode: undefined }, 'typing');
    }
    return Boolean(page ?? room);
  }

  const menu: MenuPage = {
    root,
    signal,
    get name() {
      return cleanName(readLink(here()).name ?? '', playerName());
    },
    set name(typed) {
      savePreferences({ name: cleanName(typed, menu.name) });
      changeAddress({ name: undefined });
    },
    quickPlay: (choice) => start(choice),
    practise: (choice) => start(choice, { offline: '1' }),
    create(choice = {}) {
      const link = linkOf(choice, library);
      const gameId = readLink(link).gameId ?? library.defaultId;
      const usual = builtFactsOf(gameId)?.whenCreated ?? {};
      const unset = Object.entries(usual).filter(([name]) => !link.searchParams.has(name));
      start(choice, { room: newCodeFor(gameId), ...Object.fromEntries(unset) }, 'creating');
    },
    join(room) {
      if (typeof room === 'string') return joinTyped(room);
      start({}, { room: room.code, game: room.gameId, mode: room.mode }, 'public');
      return true;
    },
    publicRooms: async () =>
      hasRelay() ? (await fetchRoomList(readLink(here()).relayUrl, signal)).rooms : [],
    openPage: (game, page) => start({}, { game, mode: undefined, page }),
    openSaves,
    pickReplay: () => slot('replay-file').click(),
    languages: offeredLanguages(),
    setLanguage: chooseLanguage,
  };
  return menu;
}
