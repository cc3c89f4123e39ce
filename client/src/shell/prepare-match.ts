import { Refusal } from '../../../shared/src/protocol/problems.ts';
import { socketDial } from '../net/socket-dial.ts';
import type { LiveMatchOptions } from './live-match.ts';
import { loading } from './load-failure.ts';
import { loadPractice } from './practice.ts';
import { ticketFor } from './sign-in.ts';
import { showNotice } from './status-panel.ts';
import { whileWaiting } from './while-waiting.ts';

type Way = Pick<LiveMatchOptions, 'connect' | 'ticket'>;
type Options = Omit<LiveMatchOptions, keyof Way>;

/** Gets what a match needs, with progress on screen, and returns the way into its relay. */
export async function prepareMatch(options: Options, signal: AbortSignal): Promise<Way> {
  const connect = await download(options, signal);
  const ticket = options.request.offline || signal.aborted ? undefined : await signIn(options, signal);
  return { connect, ticket };
}

async function signIn({ request, exits }: Options, signal: AbortSignal): Promise<string | undefined> {
  const draw = (): void => showNotice({ text: 'Signing in…', actions: { 'Main menu': exits.toMenu } });
  try {
    return await whileWaiting(ticketFor(request.relayUrl), draw, signal);
  } catch (cause) {
    throw new Refusal('SIGN_IN_UNAVAILABLE', undefined, { cause });
  }
}

async function download(
  { request, mustExist, library, exits }: Options,
  signal: AbortSignal,
): Promise<Way['connect']> {
  const online = (): ReturnType<typeof socketDial> => socketDial(request.relayUrl);
  const gameId = request.gameId ?? library.defaultId;
  const entry = library.find(gameId);
  // A room that exists says which game it plays, so nothing is downloaded on a guess.
  const isUpToRoom = request.roomCode && !request.offline && (!entry || (mustExist && !request.gameId));
  if (isUpToRoom) return online;
  if (!entry) throw new Refusal('UNKNOWN_GAME', `The games are: ${library.ids.join(', ')}.`);

  const [, offlineRelay] = await whileWaiting(
    Promise.all([loading(entry.title, library.prepare(entry)), request.offline ? loadPractice() : undefined]),
    () =>
      showNotice({
        text: `Loading ${entry.title}…`,
        progress: library.progressOf(gameId) ?? 'unknown',
        actions: { 'Main menu': exits.toMenu },
      }),
    signal,
  );
  return offlineRelay?.startOfflineRelay ?? online;
}
