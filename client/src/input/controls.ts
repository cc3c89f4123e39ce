// What a game declares about its controls. Keyboard, mouse, touch, gamepad and the help all follow from it.
import type { Angle } from '@lockstep-arena/shared';
import type { Wording } from '../words/catalogue.ts';

/** In the order of the standard gamepad mapping. */
export const GAMEPAD_BUTTONS = ['A', 'B', 'X', 'Y', 'LB', 'RB', 'LT', 'RT'] as const;

/** What a menu in the HUD can hear. The directions come from the D-pad or the left stick. */
export const GAMEPAD_PRESSES = [...GAMEPAD_BUTTONS, 'Back', 'Start', 'up', 'down', 'left', 'right'] as const;
export type GamepadPress = (typeof GAMEPAD_PRESSES)[number];

export interface Button {
  /** One word, for the help and the touch button. */
  readonly label: Wording;
  /** Physical keys, as `KeyboardEvent.code` names them. The help shows the first, and the player may choose another. */
  readonly keys?: readonly string[];
  readonly mouse?: 'left' | 'right';
  readonly gamepad?: readonly (typeof GAMEPAD_BUTTONS)[number][];
  /** Pushing the aim stick far holds it too, so it gets no touch button. */
  readonly isOnAimStick?: boolean;
}

/** Where the player looks, in radians. The yaw is like a row's `facing`, and the pitch is positive upward. */
export interface Look {
  readonly yaw: number;
  readonly pitch: number;
  /** False leaves `move` as the keys and the stick give it. */
  readonly turnsMove?: boolean;
}

/** What the player wants, whatever the device. */
export interface Intent<Name extends string = string> {
  /** From -1 to 1. Right is +x, and up the screen is -z. A camera that looks around turns it with the yaw. */
  readonly move: { readonly x: number; readonly z: number };
  /** Along the look, the aim stick or the way to the cursor; with none of them, the way the player moves. */
  readonly aim: Angle;
  /** The yaw is `aim`. The pitch is negative below the horizon, and 0 unless the player looks around. */
  readonly look: { readonly yaw: Angle; readonly pitch: Angle };
  /** The right stick's own tilt. */
  readonly aimStick: { readonly x: number; readonly z: number };
  readonly held: Readonly<Record<Name, boolean>>;
  /** True once for each press: use it for a `pulse`. */
  readonly tapped: Readonly<Record<Name, boolean>>;
}

export interface Controls<Input = object, Name extends string = string> {
  /** False for a game with no use for `move`: it gets no stick, and WASD and the arrows are free. */
  readonly hasMove?: boolean;
  /** Whether the game uses `aim`, and so needs a second stick. */
  readonly hasAim?: boolean;
  readonly buttons: Readonly<Record<Name, Button>>;
  /** Rounds an intent to the game's declared input. Fields left out are neutral. */
  toInput(intent: Intent<NoInfer<Name>>): Partial<Input>;
}

/** For a spectator, and for a game that declares none. */
export const NO_CONTROLS: Controls = { hasMove: false, buttons: {}, toInput: () => ({}) };
