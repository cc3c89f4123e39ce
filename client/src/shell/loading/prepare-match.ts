import { Refusal } from '../../../../shared/src/protocol/problems.ts';
import type { Upload } from '../../../../shared/src/saves/upload.ts';
import type { PageClientOptions } from '../../net/page-client.ts';
import { socketDial } from '../../net/socket-dial.ts';
import { textOf } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';
import type { PlayRequest } from '../link.ts';
import { type Exits, wayToMenu } from '../notices/problems.ts';
import { showNotice, whileWaiting } from '../notices/status-panel.tsx';
import type { GameLibrary } from './game-library.ts';
import { hasLoaded, loading } from './load-failure.ts';
import { ticketFor } from './sign-in.ts';

/** What a client needs in order to go on from a save. */
export interface SavedStart extends Upload {
  /** Set if it is an autosave, whose place the match's own will take. */
  readonly autosaveId: string | undefined;
}

export interface MatchOptions {
  readonly request: PlayRequest;
  readonly mustExist: boolean;
  readonly library: GameLibrary;
  readonly exits: Exits;
  /** Set for a match that goes on from a save. */
  readonly saved?: SavedStart | undefined;
}

export type WayIn = Pick<PageClientOptions, 'connect' | 'ticket'>;

/** Gets what a match needs, with progress on screen, and returns the way into its relay. */
export async function prepareMatch(options: MatchOptions, signal: AbortSignal): Promise<WayIn> {
  const connect = await download(options, signal);
  const ticket = options.request.offline || signal.aborted ? undefined : await signIn(options, signal);
  return { connect, ticket };
}

async function signIn({ request, exits }: MatchOptions, signal: AbortSignal): Promise<string | undefined> {
  const draw = (): void => showNotice({ text: words.signingIn(), actions: wayToMenu(exits) });
  try {
    return await whileWaiting(ticketFor(request.relayUrl), draw, signal);
  } catch (cause) {
    throw new Refusal('SIGN_IN_UNAVAILABLE', undefined, { cause });
  }
}

async function download(
  { request, mustExist, library, exits }: MatchOptions,
  signal: AbortSignal,
): Promise<WayIn['connect']> {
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
        text: words.loadingThis(textOf(entry.title)),
        progress: library.progressOf(gameId) ?? 'unknown',
        actions: wayToMenu(exits),
      }),
    signal,
  );
  return offlineRelay?.startOfflineRelay ?? online;
}

function loadPractice(): Promise<typeof import('../../net/offline-relay.ts')> {
  return loading(words.practice, import('../../net/offline-relay.ts'));
}

let hasAskedForPractice = false;

/** Practice is the way on when the site has gone, so it is fetched while the site is there. A failure can wait. */
export function keepPracticeInHand(): void {
  if (!hasAskedForPractice) loadPractice().catch(() => {});
  hasAskedForPractice = true;
}

export function isPracticeInHand(library: GameLibrary, gameId: string): boolean {
  return hasLoaded(words.practice) && library.ready(gameId) !== undefined;
}
