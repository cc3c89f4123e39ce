// The border between the shell (menus, connection, replays) and a game on screen.
import type { Client } from '../../../shared/src/lockstep/client.ts';
import type { Playback } from '../../../shared/src/lockstep/playback.ts';
import type { Forecast } from '../../../shared/src/lockstep/prediction-row.ts';
import type { GameEvent } from '../../../shared/src/rules/game.ts';
import type { ControlsHost } from '../input/attach-controls.ts';
import type { Device } from '../input/controller.ts';
import type { HelpEntry } from '../input/controls-help.ts';
import type { Keymap } from '../input/keymap.ts';
import type { PageEvents } from '../input/page-events.ts';
import type { MenuOption, Quality, View } from './view.ts';

export type { Quality };

/** What all the players at one screen share. */
export interface SharedWorkings {
  readonly driver: { forecast(player: Pick<Client, 'inputs' | 'seat'>): Forecast<never> | undefined };
  readonly keymap: Keymap;
  readonly events: PageEvents;
}

export interface GuestOnScreen {
  /** Makes their view from the page's own, and listens to their device for as long as that lasts. */
  viewOf(view: View, workings: SharedWorkings): View;
}

/** What the shell gives a game. Read these at each draw: all but the first three may change. */
export interface GameHost extends ControlsHost {
  /** Fills the window, under the shell's own panels. */
  readonly container: HTMLElement;
  readonly playback: Playback;
  /** Undefined in a replay. It has no seat when spectating. */
  readonly client: Client | undefined;
  readonly quality: Quality;
  /** Whom the camera follows: the local player, or a spectator's choice. */
  readonly followedSeat: number | undefined;
  readonly isSoundOn: boolean;
  readonly audio?: AudioNode;
  readonly isPredictionOn: boolean;
  /** Undefined offline, and in a replay. */
  readonly invite?: { readonly roomCode?: string; readonly link?: string; copy(): void } | undefined;
  /** The other players at this screen who have a seat. */
  readonly guests?: readonly GuestOnScreen[] | undefined;
  /** Shows a lasting message to the player, or clears it. */
  warn(message: string | undefined): void;
}

/** A game on screen: its canvas, its HUD and, for a player, its controls. */
export interface MountedGame {
  /** The one that the game was given. */
  readonly view: View;
  readonly drawCalls: number;
  readonly canPredict: boolean;
  readonly keymap: Keymap;
  /** What the game has added to the Menu. */
  readonly options: readonly MenuOption[];
  /** The one last used, and how to play on it. */
  readonly device: Device;
  readonly help: readonly HelpEntry[];
  /** Called once for each picture, after the playhead has moved. */
  draw(nowMs: number): void;
  /** Paints the last picture again, since a WebGL canvas can be read only straight afterwards. */
  paint(): HTMLCanvasElement | undefined;
  onEvent(event: GameEvent, isMuted: boolean): void;
  /** Where a row's mesh was last drawn, in world units. */
  drawn(id: number): { x: number; y: number; z: number } | undefined;
  /** Removes everything that it added, listeners and GPU memory included. */
  dispose(): void;
}
