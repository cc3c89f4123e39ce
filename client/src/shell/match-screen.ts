import type { Playback } from '@lockstep-arena/shared/lockstep/playback.ts';
import type { Session } from '@lockstep-arena/shared/lockstep/session.ts';
import { clamp } from '@lockstep-arena/shared/math/integer.ts';
import type { LiveMatch } from '../net/live-match.ts';
import type { ClientGame } from '../view/define-client.ts';
import type { GameHost, MountedGame, Quality } from '../view/host.ts';
import { mountGame } from '../view/mount-game.ts';
import { element } from './dom.ts';
import { FollowBar } from './follow-bar.ts';
import { type Notice, showNotice } from './status-panel.ts';
import { preferences } from './storage.ts';

/** Browsers also stop drawing a tab that they do not call hidden, such as one behind another window. */
const UNDRAWN_MS = 2000;
const MIN_SLICE_MS = 8;
const MAX_SLICE_MS = 100;

export interface ScreenOptions {
  readonly session: Session;
  /** Undefined for a replay. */
  readonly live: LiveMatch | undefined;
  readonly quality: Quality;
  findGame(gameId: string): ClientGame | undefined;
  /** Called after each draw. It returns what to tell the player, if anything. */
  afterDraw(nowMs: number): Notice | undefined;
}

/** Draws a session until `signal` aborts. */
export class MatchScreen {
  readonly options: ScreenOptions;
  view: MountedGame | undefined;
  private readonly signal: AbortSignal;
  private followBar: FollowBar | undefined;
  private warning: string | undefined;
  private drawnMs = performance.now();

  constructor(options: ScreenOptions, signal: AbortSignal) {
    const { session, live } = options;
    this.options = options;
    this.signal = signal;
    session.onEvent = (event, isMuted) => this.view?.onEvent(event, isMuted);
    if (live) {
      live.client.onFrames = () => {
        if (document.hidden || performance.now() - this.drawnMs > UNDRAWN_MS)
          live.client.drain(timeSlice(4 * MIN_SLICE_MS));
      };
    }
    signal.addEventListener('abort', () => {
      session.close();
      this.unmount();
      showNotice(undefined);
    });
    requestAnimationFrame(this.draw);
  }

  /** The next draw mounts the view again, so this is also how new view code takes over. */
  unmount(): void {
    this.view?.dispose();
    this.view = this.warning = undefined;
  }

  private readonly draw = (nowMs: number): void => {
    if (this.signal.aborted) return;
    requestAnimationFrame(this.draw);
    const { session, afterDraw } = this.options;
    // The rules may take half of the time, however slow the display is.
    session.draw(nowMs, timeSlice(clamp((nowMs - this.drawnMs) / 2, MIN_SLICE_MS, MAX_SLICE_MS)));
    showNotice(afterDraw(nowMs) ?? (this.warning === undefined ? undefined : { text: this.warning }));
    if (session.playback && session.status !== 'connecting') {
      this.view ??= this.mount(session.playback);
      this.followBar?.draw();
      this.view?.draw(nowMs);
    }
    this.drawnMs = nowMs;
  };

  private mount(playback: Playback): MountedGame | undefined {
    const { session, live, quality, findGame } = this.options;
    const clientGame = findGame(playback.match.game.id);
    if (session.seat === undefined) this.followBar ??= new FollowBar(playback, this.signal);
    const { followBar } = this;
    const host: GameHost = {
      container: element('game'),
      playback,
      client: live?.client,
      quality,
      get followedSeat() {
        return session.seat ?? followBar?.seat;
      },
      get isSoundOn() {
        return preferences.isSoundOn;
      },
      get isPredictionOn() {
        return preferences.isPredictionOn;
      },
      warn: (message) => (this.warning = message),
    };
    return clientGame && mountGame(clientGame, host);
  }
}

function timeSlice(lengthMs: number): () => boolean {
  const endMs = performance.now() + lengthMs;
  return () => performance.now() < endMs;
}
