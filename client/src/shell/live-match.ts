import { hasFreeSeat } from '../../../shared/src/lockstep/room-facts.ts';
import type { Welcome } from '../../../shared/src/protocol/messages.ts';
import { cleanName } from '../../../shared/src/protocol/names.ts';
import { PageClient, type PageClientOptions } from '../net/page-client.ts';
import { Chat } from './chat/chat.ts';
import { byId, onClick } from './controls.ts';
import type { GameLibrary } from './game-library.ts';
import { newMatchNote } from './greeting.ts';
import type { PlayRequest } from './link.ts';
import { MatchScreen } from './match-screen.ts';
import { NetGraph } from './net-graph.ts';
import { type Exits, LiveNotices, problemNotice } from './notices.ts';
import { keepPracticeInHand } from './practice.ts';
import { offerRenaming } from './renaming.ts';
import { RoomAddress } from './room-address.ts';
import { saveReplay } from './save-file.ts';
import { savedPart } from './saved-part.ts';
import type { Notice } from './status-panel.ts';
import { isMadeUpName, lastMatch, playerName, saveDraft, saveLastMatch, seatToken } from './storage.ts';
import { showToast } from './toast.ts';
import { Toolbar } from './toolbar.ts';
import { currentVisit } from './visit.ts';

/** Until then, what a player needs in order to join has the network to itself. */
const SLOW_JOIN_MS = 2000;

export interface LiveMatchOptions extends Pick<PageClientOptions, 'connect' | 'ticket'> {
  readonly request: PlayRequest;
  readonly mustExist: boolean;
  readonly library: GameLibrary;
  readonly exits: Exits;
}

/** Joins a match, online or offline, and shows it until `signal` aborts. */
export function showLiveMatch(options: LiveMatchOptions, signal: AbortSignal): MatchScreen {
  const { request, mustExist, library, connect, ticket, exits } = options;
  const { roomCode, choices, spectate, offline, net, quality } = request;
  const { via } = currentVisit();
  const [last, startMs] = [lastMatch(), performance.now()];
  const { defaultId, readyRules: games } = library;
  const name = cleanName(request.name ?? '', playerName());
  const gameId = request.gameId ?? defaultId;
  const stayId = offline || spectate ? undefined : last?.stayId;
  const hello = { token: seatToken(), name, spectate, roomCode, mustExist, gameId, choices, stayId };
  const client = new PageClient({ games, connect, net, hello, ticket }, signal);
  const toolbar = new Toolbar(exits.toMenu, signal);
  toolbar.offerReplay(() => {
    const recording = client.recording();
    if (recording?.frames.length) saveReplay(recording);
    return savedPart(recording);
  }, signal);
  if (offline) toolbar.pauseWhileOpen((isPaused) => client.clock.setPaused(isPaused));
  const netGraph = new NetGraph(client, signal);
  const notices = new LiveNotices(client, exits);
  const address = offline ? undefined : new RoomAddress(client, toolbar, defaultId);
  const chat = offline ? undefined : new Chat(client, () => toolbar.menu.show(false), signal);
  const playButton = byId('take-seat');
  onClick(playButton, () => exits.reopen({ spectate: undefined }), signal);
  signal.addEventListener('abort', () => (playButton.hidden = true));

  client.events.on('otherGame', ({ roomCode: room, gameId: game }) => {
    // The relay holds the seat while that game downloads.
    if (library.find(game)) exits.reopen({ room, game });
  });
  client.events.on('declined', (declined) => {
    if (chat && declined.code.startsWith('CHAT_')) chat.onDeclined(declined);
    else showToast(declined.message, signal);
  });
  const greet = (welcome: Welcome): void => {
    const entry = library.find(welcome.gameId);
    if (entry) document.title = entry.title;
    const canRename = !spectate && !welcome.isNameFixed;
    if (canRename) offerRenaming(client, toolbar, name, signal);
    if (offline) return;
    // An invite leads past the menu's name field.
    if (canRename && roomCode && !via && last?.roomCode !== roomCode && isMadeUpName(name))
      showToast(`You are ${name}. Change your name under Menu.`, signal);
    const note = newMatchNote(welcome, { roomCode, via, last });
    if (note) showToast(note, signal);
    if (via === 'typing') saveDraft('code', '');
  };
  let isGreeted = false;
  client.events.on('welcome', (welcome) => {
    if (!offline) saveLastMatch(welcome, welcome.stayId);
    if (!isGreeted) {
      greet(welcome);
      address?.enter(welcome);
    }
    isGreeted = true;
    if (welcome.hasLostSeat) notices.onSeatGivenUp();
  });
  signal.addEventListener('abort', () => {
    // A reload aborts nothing, so this player has chosen to give up the seat.
    if (!offline && client.inputs && client.welcome) saveLastMatch(client.welcome, undefined);
  });
  const afterDraw = (nowMs: number): Notice | undefined => {
    if (via === 'public' && client.problem?.code === 'NO_SUCH_ROOM') {
      // Afterwards, since this draw is not over.
      queueMicrotask(() => exits.reopen({ room: undefined }));
      return undefined;
    }
    if (client.status !== 'connecting' || nowMs > startMs + SLOW_JOIN_MS) keepPracticeInHand();
    if (client.problem?.code === 'NO_SUCH_ROOM') {
      const message =
        last?.roomCode === roomCode
          ? `The match in room ${roomCode} has ended.`
          : `No room has this code: ${roomCode}. Check it, or create a room.`;
      return problemNotice({ code: 'NO_SUCH_ROOM', message }, exits);
    }
    netGraph.draw(nowMs);
    chat?.draw();
    address?.followMode();
    toolbar.offerPrediction(screen.view?.canPredict ?? false);
    playButton.toggleAttribute('hidden', !(spectate && hasFreeSeat(client)));
    return notices.current(nowMs);
  };
  const screen: MatchScreen = new MatchScreen(
    { session: client, client, quality, library, invite: () => toolbar.invite, chat, afterDraw },
    signal,
  );
  return screen;
}
