// oxlint-disable-next-line lockstep/no-module-import -- No game downloads this file.
import { showInspector } from '@lockstep-arena/client/inspector';
import { ReplayPlayer } from '../../../shared/src/replay/replay-player.ts';
import type { MatchScreen } from '../shell/match/match-screen.ts';
import { InspectedLive } from './live.ts';
import { InspectedReplay } from './replay.ts';

let lifetime: AbortController | undefined;

export function toggleInspector(screen: MatchScreen): void {
  if (lifetime?.signal.aborted === false) return lifetime.abort();
  const { session, client } = screen;
  if (screen.signal.aborted || !session.playback) return;
  const own = (lifetime = new AbortController());
  const { signal } = own;
  const close = (): void => own.abort();
  screen.signal.addEventListener('abort', close, { signal });
  if (session instanceof ReplayPlayer)
    void showInspector(new InspectedReplay(screen, session), close, signal);
  else if (import.meta.hot && client)
    void showInspector(new InspectedLive(screen, client, session.playback, signal), close, signal);
}
