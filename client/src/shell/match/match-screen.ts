import type { Playback } from '../../../../shared/src/lockstep/playback.ts';
import type { Session } from '../../../../shared/src/lockstep/session.ts';
import { clamp } from '../../../../shared/src/math/integer.ts';
import type { Problem } from '../../../../shared/src/protocol/problems.ts';
import type { GameEvent } from '../../../../shared/src/rules/game.ts';
import type { PageClient } from '../../net/page-client.ts';
import type { GameHost, MountedGame, Quality } from '../../view/host.ts';
import { mountGame } from '../../view/mount-game.ts';
import { words } from '../../words/index.ts';
import { audioInput } from '../audio.ts';
import type { Chat } from '../chat/chat.ts';
import type { GameLibrary } from '../loading/game-library.ts';
import { reloadWhenReady } from '../loading/load-failure.ts';
import type { Exits } from '../notices/problems.ts';
import { stackOf } from '../notices/stack.ts';
import { type Notice, showNotice } from '../notices/status-panel.tsx';
import { slot } from '../parts.tsx';
import { keepWheel } from '../portal.ts';
import { preferences, savedKeys, saveKeys } from '../storage.ts';
import { Following } from './following.ts';
import type { Overlay } from './overlay.ts';
import type { Sharing } from './sharing.ts';

/** Browsers also stop drawing a tab that they do not call hidden, such as one behind another window. */
const UNDRAWN_MS = 2000;
const MIN_SLICE_MS = 8;
const MAX_SLICE_MS = 100;
/** However fast the settings or the guests change, the view is built no more often than this. */
const REBUILD_MS = 900;

/** What the page is showing. */
export type Screen =
  | { readonly name: 'menu' | 'loading' }
  | { readonly name: 'failed'; readonly problem: Problem }
  | { readonly name: 'match'; readonly match: MatchScreen };

/** Puts a replay on screen until `signal` aborts. */
export type ShowReplay = (quality: Quality, exits: Exits, signal: AbortSignal) => MatchScreen;

interface ScreenOptions {
  readonly overlay: Overlay;
  readonly session: Session;
  /** Undefined for a replay. */
  readonly client: PageClient | undefined;
  readonly quality: Quality;
  readonly library: GameLibrary;
  /** Whom to follow at first, for someone without a seat. */
  readonly firstFollowed?: number | undefined;
  readonly invite?: GameHost['invite'];
  /** It has the gamepad while it is open. */
  readonly chat?: Pick<Chat, 'isOpen' | 'onGamepad'>;
  readonly sharing?: Sharing;
  /** Called after each draw. It returns what to tell the player, if anything. */
  afterDraw(nowMs: number): Notice | undefined;
}

/** Draws a session until `signal` aborts. */
export class MatchScreen {
  readonly session: Session;
  readonly client: PageClient | undefined;
  view: MountedGame | undefined;
  private readonly options: ScreenOptions;
  readonly signal: AbortSignal;
  /** A moment that the inspector has put in place of the session's. It is drawn without controls. */
  private past: Playback | undefined;
  private followedSeat: number | undefined;
  private isMountDue = true;
  private mountedFor:
    { settings: unknown; guests: unknown; seat: number | undefined; loadCount: number } | undefined;
  private rebuiltMs = -Infinity;
  /** A view is mounted on a state, so the events of the first frames come before it. */
  private readonly earlyEvents: GameEvent[] = [];
  /** What the view has to say, or what it threw. */
  private viewNotice: (() => Notice) | undefined;
  private drawnMs = performance.now();

  constructor(options: ScreenOptions, signal: AbortSignal) {
    const { session, client } = options;
    this.session = session;
    this.client = client;
    this.options = options;
    this.signal = signal;
    session.onEvent = (event, isMuted) => {
      if (!this.isMountDue) this.deliver(event, isMuted || this.past !== undefined);
      else if (!isMuted) this.earlyEvents.push(event);
    };
    window.addEventListener('error', this.onError, { signal });
    keepWheel(signal);
    if (client) {
      client.events.on('frames', () => {
        if (document.hidden || performance.now() - this.drawnMs > UNDRAWN_MS)
          client.drain(timeSlice(4 * MIN_SLICE_MS));
      });
    }
    signal.addEventListener('abort', () => {
      session.close();
      this.unmount();
      showNotice(undefined);
    });
    requestAnimationFrame(this.draw);
  }

  /** After a hot reload: the old view draws until the new code has come. */
  async reloadView(): Promise<void> {
    const { library } = this.options;
    const gameId = this.session.playback?.match.game.id;
    const entry = gameId === undefined ? undefined : library.find(gameId);
    try {
      if (!entry) return;
      await library.prepare(entry);
      this.unmount();
    } catch (error) {
      this.showFault(error instanceof Error ? error : new Error(String(error)));
    }
  }

  showPast(past: Playback | undefined): void {
    this.past = past;
    this.unmount();
  }

  /** The next draw mounts the view again. */
  private unmount(): void {
    this.view?.dispose();
    this.view = this.viewNotice = this.options.overlay.view = undefined;
    this.isMountDue = true;
  }

  private deliver(event: GameEvent, isMuted: boolean): void {
    try {
      this.view?.onEvent(event, isMuted);
    } catch (error) {
      // A faulty view must not break off the frame that is being played.
      reportError(error);
    }
  }

  private readonly onError = ({ error, filename }: ErrorEvent): void => {
    // Browser extensions throw in the page too.
    if (error instanceof Error && filename.startsWith(location.origin)) this.showFault(error);
  };

  private showFault(error: Error): void {
    this.viewNotice ??= () => ({
      text: words.viewThrew(),
      problemCode: 'VIEW_THREW',
      detail: `${error.message}
${stackOf(error)}`,
      actions: {
        [words.dismiss()]: () => (this.viewNotice = undefined),
        [words.reload()]: () => void reloadWhenReady(this.signal),
      },
    });
  }

  private readonly draw = (pageMs: number): void => {
    if (this.signal.aborted) return;
    requestAnimationFrame(this.draw);
    const { session, client, overlay, firstFollowed, afterDraw } = this.options;
    const nowMs = client?.clock.at(pageMs) ?? pageMs;
    // The rules may take half of the time, however slow the display is.
    session.draw(nowMs, timeSlice(clamp((pageMs - this.drawnMs) / 2, MIN_SLICE_MS, MAX_SLICE_MS)));
    this.drawnMs = pageMs;
    showNotice(afterDraw(pageMs) ?? this.viewNotice?.());
    if (session.playback && session.status !== 'connecting') {
      this.dropStaleView(this.past ?? session.playback, pageMs);
      if (session.seat === undefined) overlay.following ??= new Following(session.playback, firstFollowed);
      this.followedSeat = session.seat ?? overlay.following?.seat;
      if (this.isMountDue) this.mount(this.past ?? session.playback);
      this.view?.draw(nowMs);
    }
  };

  /** A view is built for one seat, its guests and one set of settings. A long cut may change the seat. */
  private dropStaleView({ simulation, loadCount }: Playback, pageMs: number): void {
    const { mountedFor } = this;
    if (!mountedFor || mountedFor.seat !== this.session.seat) return this.unmount();
    const isDue = pageMs - this.rebuiltMs >= REBUILD_MS || loadCount !== mountedFor.loadCount;
    const isSame =
      simulation.settings === mountedFor.settings &&
      this.options.sharing?.guests?.seated === mountedFor.guests;
    if (isSame || !isDue) return;
    this.rebuiltMs = pageMs;
    this.unmount();
  }

  private mount(playback: Playback): void {
    this.isMountDue = false;
    const { simulation, loadCount } = playback;
    const { client, overlay, quality, library, invite, chat, sharing } = this.options;
    const guests = sharing?.guests?.seated;
    this.mountedFor = { settings: simulation.settings, guests, seat: this.session.seat, loadCount };
    const earlyEvents = this.earlyEvents.splice(0);
    const gameId = playback.match.game.id;
    const ready = library.ready(gameId);
    // Only a hot reload takes a game away from under its match.
    if (!ready) return void this.reloadView();
    const followedSeat = (): number | undefined => this.followedSeat;
    const host: GameHost = {
      container: slot('game'),
      playback,
      client: this.past ? undefined : client,
      quality,
      get followedSeat() {
        return followedSeat();
      },
      get isSoundOn() {
        return preferences.isSoundOn;
      },
      get audio() {
        return audioInput();
      },
      get isPredictionOn() {
        return preferences.isPredictionOn;
      },
      invite,
      guests: this.past ? undefined : guests,
      watchJoins: sharing?.watchJoins,
      hasGamepad: (gamepad) => sharing?.guests?.gesture.isFirstPlayers(gamepad) ?? true,
      chosenKeys: savedKeys(gameId),
      onKeysChosen: (keys) => saveKeys(gameId, keys),
      get isPanelOpen() {
        return chat?.isOpen;
      },
      onGamepad: (press) => chat?.onGamepad(press),
      onControlsChange: () => overlay.redraw(),
      warn: (text) => (this.viewNotice = text === undefined ? undefined : () => ({ text })),
    };
    this.view = overlay.view = mountGame(ready.clientGame, ready.loaded, host);
    overlay.redraw();
    for (const event of earlyEvents) this.deliver(event, false);
  }
}

function timeSlice(lengthMs: number): () => boolean {
  const endMs = performance.now() + lengthMs;
  return () => performance.now() < endMs;
}
