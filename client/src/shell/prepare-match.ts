import { Refusal } from '@lockstep-arena/shared/protocol/problems.ts';
import type { PageClientOptions } from '../net/page-client.ts';
import { socketDial } from '../net/socket-dial.ts';
import { titleOf } from './game-entry.ts';
import type { LiveMatchOptions } from './live-match.ts';
import { loading } from './load-failure.ts';
import { showNotice } from './status-panel.ts';
import { whileWaiting } from './while-waiting.ts';

/** Downloads what a match needs, with progress on screen, and returns the way to its relay. */
export async function prepareMatch(
  { request, mustExist, library, exits }: Omit<LiveMatchOptions, 'connect'>,
  signal: AbortSignal,
): Promise<PageClientOptions['connect']> {
  const online = (): ReturnType<typeof socketDial> => socketDial(request.relayUrl);
  const gameId = request.gameId ?? library.entries[0].game.id;
  const entry = library.find(gameId);
  // A room that exists says which game it plays, so nothing is downloaded on a guess.
  const isUpToRoom = request.roomCode && !request.offline && (!entry || (mustExist && !request.gameId));
  if (isUpToRoom) return online;
  if (!entry)
    throw new Refusal(
      'UNKNOWN_GAME',
      `The games are: ${library.entries.map(({ game }) => game.id).join(', ')}.`,
    );

  const [, offlineRelay] = await whileWaiting(
    Promise.all([
      loading(titleOf(entry), library.prepare(entry)),
      request.offline ? loading('Offline practice', import('../net/offline-relay.ts')) : undefined,
    ]),
    () =>
      showNotice({
        text: `Loading ${titleOf(entry)}…`,
        progress: library.progressOf(gameId) ?? 'unknown',
        actions: { 'Main menu': exits.toMenu },
      }),
    signal,
  );
  return offlineRelay?.startOfflineRelay ?? online;
}
