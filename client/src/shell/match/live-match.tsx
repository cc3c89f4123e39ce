import type { Welcome } from '../../../../shared/src/protocol/messages.ts';
import { cleanName } from '../../../../shared/src/protocol/names.ts';
import { GRAPH_WIDTH, NetHistory } from '../../net/net-history.ts';
import { PageClient } from '../../net/page-client.ts';
import { shownName } from '../../seat-name.ts';
import { words } from '../../words/index.ts';
import { Chat } from '../chat/chat.ts';
import { currentVisit } from '../link.ts';
import { keepPracticeInHand, type MatchOptions, type WayIn } from '../loading/prepare-match.ts';
import { secretsFor } from '../loading/sign-in.ts';
import { problemNotice, problemText } from '../notices/problems.ts';
import type { Notice } from '../notices/status-panel.tsx';
import { offers, offersSaves, showTitle, tellOfPlay } from '../portal.ts';
import {
  isMadeUpName,
  lastMatch,
  playerName,
  saveDraft,
  saveLastMatch,
  savePreferences,
} from '../storage.ts';
import { newMatchNote } from './greeting.ts';
import { Invite } from './invite.ts';
import { LiveNotices } from './live-notices.ts';
import { LivePanels } from './live-panels.tsx';
import { MatchScreen } from './match-screen.ts';
import { Overlay } from './overlay.ts';
import { keepSavingInHand, loadSaving } from './load-saving.ts';
import { Sharing } from './sharing.ts';

/** Until then, what a player needs in order to join has the network to itself. */
const SLOW_JOIN_MS = 2000;
const IN_MATCH = ['playing', 'catching-up', 'repairing'];

/** Joins a match, online or offline, and shows it until `signal` aborts. */
export function showLiveMatch(options: MatchOptions & WayIn, signal: AbortSignal): MatchScreen {
  const { request, mustExist, library, saved, ticket, exits } = options;
  const { roomCode, choices, spectate, offline, net, quality } = request;
  const { via } = currentVisit();
  const [last, startMs] = [lastMatch(), performance.now()];
  const { defaultId, readyRules: games } = library;
  const name = cleanName(request.name ?? '', playerName());
  const gameId = request.gameId ?? defaultId;
  const stayId = offline || spectate || saved ? undefined : last?.stayId;
  const hello = {
    ...secretsFor(request.relayUrl),
    name,
    spectate,
    // A save makes a private room, even in the page's own relay.
    roomCode: roomCode ?? (saved && 'SAVE'),
    mustExist,
    gameId,
    choices,
    stayId,
    save: saved?.save,
  };
  const connect: WayIn['connect'] = (...all) => {
    const dial = options.connect(...all);
    return saved?.wrap(dial) ?? dial;
  };
  const client = new PageClient({ games, connect, net, hello, ticket }, signal);
  const overlay = new Overlay(signal);
  const history = new NetHistory(GRAPH_WIDTH);
  const notices = new LiveNotices(client, exits);
  const invite = offline ? undefined : new Invite(client, overlay);
  const chat = offline ? undefined : new Chat(client, overlay, signal);
  const sharing = new Sharing(client, overlay, library);
  const tellPortal = tellOfPlay(signal);
  if (offline) overlay.onMenu = (isOpen) => client.clock.setPaused(isOpen);
  // A game's own page, such as an editor, only tries things out.
  if (offline && !request.page && offersSaves()) {
    // This comes before the screen's own listener, which closes the match.
    let onLeave: (() => void) | undefined;
    signal.addEventListener('abort', () => onLeave?.());
    loadSaving().then(
      ({ keepAutosave }) => (onLeave = keepAutosave(client, overlay, saved)),
      (failure: Error) => overlay.toast(words.notAutosaved(failure.message)),
    );
  }
  overlay.show(() => (
    <LivePanels {...options} {...{ client, overlay, history, name, invite, chat, sharing }} />
  ));

  client.events.on('otherGame', ({ roomCode: room, gameId: game }) => {
    // The relay holds the seat while that game downloads.
    if (library.find(game)) exits.reopen({ room, game });
  });
  client.events.on('declined', (declined) => {
    // The field has saved it already, and after a reload it could get the player refused.
    if (declined.code === 'NAME_BLOCKED') savePreferences({ name: client.name });
    if (chat && declined.code.startsWith('CHAT_')) chat.onDeclined(declined);
    else overlay.toast(problemText(declined));
  });
  client.events.on('pace', (before) => {
    if (client.pace.speed !== before.speed) overlay.toast(words.speedIs(client.pace.speed), 'speed');
    overlay.redraw();
  });

  function greet(welcome: Welcome): void {
    const entry = library.find(welcome.gameId);
    if (entry) showTitle(entry.title);
    if (offline) return;
    // An invite leads past the menu's name field.
    const isInvited = roomCode && !via && last?.roomCode !== roomCode;
    if (isInvited && !spectate && !welcome.isNameFixed && isMadeUpName(name))
      overlay.toast(words.youAre(shownName(name)));
    const note = newMatchNote(welcome, { roomCode, via, last });
    if (note) overlay.toast(note);
    if (via === 'typing') saveDraft('code', '');
    invite?.enter(welcome, defaultId);
  }

  let isGreeted = false;
  client.events.on('welcome', (welcome) => {
    if (!offline) saveLastMatch(welcome, welcome.stayId);
    if (!isGreeted) greet(welcome);
    isGreeted = true;
    if (welcome.hasLostSeat) notices.onSeatGivenUp();
    overlay.redraw();
  });
  signal.addEventListener('abort', () => {
    // A reload aborts nothing, so this player has chosen to give up the seat.
    if (!offline && client.inputs && client.welcome) saveLastMatch(client.welcome, undefined);
  });

  function afterDraw(nowMs: number): Notice | undefined {
    const { problem, status } = client;
    if (problem?.code === 'NO_SUCH_ROOM' && via === 'public') {
      // Afterwards, since this draw is not over.
      queueMicrotask(() => exits.reopen({ room: undefined }));
      return undefined;
    }
    if (problem?.code === 'WORLD_REOPENED') {
      queueMicrotask(() => exits.reopen({}));
      return undefined;
    }
    if (offers('practice') && (status !== 'connecting' || nowMs > startMs + SLOW_JOIN_MS))
      keepPracticeInHand();
    if (status !== 'connecting') keepSavingInHand();
    if (problem?.code === 'NO_SUCH_ROOM') {
      const say = last?.roomCode === roomCode ? words.matchEndedIn : words.noRoomWith;
      return { ...problemNotice(problem, exits), text: say(roomCode ?? '') };
    }
    history.add(nowMs, client.meter);
    invite?.followMode();
    const isHalted = overlay.isMenuOpen || client.isPaused;
    tellPortal(overlay.view !== undefined && !spectate && !isHalted && IN_MATCH.includes(status));
    return notices.current(nowMs);
  }

  return new MatchScreen(
    { overlay, session: client, client, quality, library, invite, chat, sharing, afterDraw },
    signal,
  );
}
