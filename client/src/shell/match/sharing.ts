import { JOIN_KEY, type Joiners, JoinGesture } from '../../input/join-gesture.ts';
import type { PageClient } from '../../net/page-client.ts';
import { words } from '../../words/index.ts';
import type { GameLibrary } from '../loading/game-library.ts';
import { loading } from '../loading/load-failure.ts';
import { savedGuests } from '../storage.ts';
import type { Guests } from './guests.ts';
import type { Overlay } from './overlay.ts';

/** Waits for a second player at this screen. All else about them is downloaded only when there is one. */
export class Sharing {
  /** From the welcome on, for a player of a game that allows it. */
  gesture: JoinGesture | undefined;
  guests: Guests | undefined;

  constructor(client: PageClient, overlay: Overlay, library: GameLibrary) {
    const load = (gesture: JoinGesture): Promise<Guests | void> =>
      loading(words.theGuests, import('./guests.ts')).then(
        ({ Guests }) =>
          overlay.signal.aborted
            ? undefined
            : (this.guests ??= new Guests(client, overlay, library, gesture)),
        (failure: Error) => overlay.toast(failure.message),
      );
    client.events.on('welcome', ({ seat }) => {
      if (this.gesture || seat === undefined || !client.playback?.match.game.rules.sharesScreen) return;
      const joiners: Joiners = {
        isGuests: (gamepad) => this.guests?.holderOf(gamepad) !== undefined,
        join(gamepad) {
          if (gamepad || overlay.isFree(JOIN_KEY)) void load(gesture).then((guests) => guests?.join(gamepad));
        },
        leave: (gamepad) => this.guests?.leave(gamepad),
      };
      const gesture = new JoinGesture(joiners, overlay.signal);
      // The list of controls may have faded, or be under a lobby.
      const hint = (): void => overlay.toast(`${words.addPlayer()}: ${words.holdStart()}`);
      window.addEventListener('gamepadconnected', hint, { signal: overlay.signal });
      this.gesture = gesture;
      if (savedGuests()) void load(gesture);
    });
  }
}
