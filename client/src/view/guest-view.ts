// A guest's view is the page's, but for all that belongs to a seat or a device.
import type { Guest } from '../../../shared/src/lockstep/guest.ts';
import type { PackedInput } from '../../../shared/src/rules/input.ts';
import { Controller } from '../input/controller.ts';
import { controlsHelp, type HelpEntry } from '../input/controls-help.ts';
import { listenToGamepad } from '../input/gamepad.ts';
import { addGuestKeys } from '../input/guest-keys.ts';
import { InputMixer } from '../input/input-mixer.ts';
import { listenToKeyboard } from '../input/keyboard.ts';
import { commandsOf } from './commands.ts';
import type { ClientGame } from './define-client.ts';
import type { SharedWorkings } from './host.ts';
import type { KnownFields, View } from './view.ts';

export interface GuestSeat {
  readonly guest: Guest;
  /** False for the other half of the keyboard. */
  readonly isOnGamepad: boolean;
  hasGamepad(gamepad: Gamepad): boolean;
  setInput(packed: PackedInput): void;
}

/** Also gives what the guest must know of their controls. A gamepad works as anyone's does. */
export function makeGuestView(
  view: View,
  { driver, keymap, events }: SharedWorkings,
  { game, controls }: ClientGame,
  source: GuestSeat,
): { view: View; help(): HelpEntry[] } {
  const { guest } = source;
  const { seat } = guest;
  const { signal } = view;
  const mixer = new InputMixer(game.input, (input) => source.setInput(game.inputCodec.pack(input)));
  const controller = new Controller(controls.buttons, (intent) =>
    mixer.fromControls({ ...controls.toInput(intent) }),
  );
  const commands = commandsOf(guest, game, signal);
  const keys = source.isOnGamepad ? undefined : addGuestKeys(keymap, controls);
  const isOwn = (row: KnownFields): boolean => row.seat === seat;

  controller.use(keys ? 'keyboard' : 'gamepad');
  if (keys) listenToKeyboard(controller, keys, events, signal);
  else listenToGamepad(controller, controls.hasMove ?? true, source, signal);
  view.onDraw(() => controller.startDraw(), 'rows');
  signal.addEventListener('abort', () => {
    mixer.releaseView();
    controller.releaseAll();
  });

  const own: Partial<Record<keyof View, unknown>> = {
    seat,
    followedSeat: seat,
    device: controller.device,
    pointer: undefined,
    get intent() {
      return controller.drawnIntent;
    },
    get pendingCommands() {
      return commands.pending();
    },
    followed: (name: never) => (view.rows(name) as readonly object[] as KnownFields[]).find(isOwn),
    forecast: () => (guest.seat === seat ? driver.forecast(guest) : undefined),
    setInput: mixer.fromView.bind(mixer),
    setLook: controller.setLook.bind(controller),
    send: commands.send,
    onCommandLost: commands.onLost,
    onGamepad: (listener: () => void) => void controller.gamepadListeners.push(listener),
  };
  // The mouse is the first player's.
  const buttons = Object.fromEntries(
    Object.entries(controls.buttons).map(([name, { label }]) => [name, { label }]),
  );
  return {
    view: Object.create(view, Object.getOwnPropertyDescriptors(own)),
    help: () => (keys ? controlsHelp({ ...controls, hasAim: false, buttons }, keys, controller) : []),
  };
}
