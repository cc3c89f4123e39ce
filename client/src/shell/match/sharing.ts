import { JOIN_KEY } from '../../input/controls-help.ts';
import type { GamepadSharer } from '../../input/gamepad.ts';
import type { PageClient } from '../../net/page-client.ts';
import { words } from '../../words/index.ts';
import { onShortcut } from '../keys.ts';
import type { GameLibrary } from '../loading/game-library.ts';
import { loading } from '../loading/load-failure.ts';
import { savedGuests } from '../storage.ts';
import type { Guests } from './guests.ts';
import type { Overlay } from './overlay.ts';

/** Waits for a sign of a second player at this screen: a gamepad, or the join key. Only then is the rest downloaded. */
export class Sharing {
  guests: Guests | undefined;
  /** From the welcome on, for a player of a game that allows guests. */
  watchJoins: GamepadSharer['watchJoins'];

  constructor(client: PageClient, overlay: Overlay, library: GameLibrary) {
    const { signal } = overlay;
    let download: Promise<unknown> | undefined;
    const load = (): Promise<unknown> =>
      (download ??= loading(words.theGuests, import('./guests.ts')).then(
        ({ Guests }) => signal.aborted || (this.guests = new Guests(client, overlay, library)),
        (failure: Error) => overlay.toast(failure.message),
      ));
    client.events.on('welcome', ({ seat }) => {
      if (this.watchJoins || seat === undefined || !client.playback?.match.game.rules.sharesScreen) return;
      this.watchJoins = (gamepads, isAttended) => {
        if (gamepads.length > 0) void load();
        return this.guests?.gesture.watch(gamepads, isAttended, performance.now());
      };
      onShortcut(JOIN_KEY, () => this.guests ?? void load().then(() => this.guests?.join()), signal);
      if (savedGuests()) void load();
    });
  }
}
