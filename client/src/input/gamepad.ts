import { AT_REST, type Controller, type Tilt } from './controller.ts';
import { GAMEPAD_BUTTONS, GAMEPAD_PRESSES, type GamepadPress } from './controls.ts';
import { stickTilt } from './stick.ts';

/** Sticks and buttons have no events. A timer of their own catches a short tap however slowly the page draws. */
const POLL_MS = 8;
const SEARCH_MS = 250;
const BACK = 8;
export const START_BUTTON = 9;
/** A direction is pressed at the first tilt and let go at the second, so that a tremor does not repeat it. */
const PRESS_TILT = 0.6;
const RELEASE_TILT = 0.3;
const DPAD = { up: 12, down: 13, left: 14, right: 15 } as const;

/** The shell, which shares the gamepad with the game. */
export interface GamepadSharer {
  /** While a panel of the shell's is open, the gamepad is that panel's. */
  readonly isPanelOpen?: boolean;
  /** Hears every press. */
  onGamepad?(press: GamepadPress): void;
  /** There while others may join at this screen. Once it gives a boolean, that says whether Start was pressed. */
  readonly watchJoins?:
    ((gamepads: readonly Gamepad[], isAttended: boolean) => boolean | undefined) | undefined;
  /** Left out, this player has every gamepad. */
  hasGamepad?(gamepad: Gamepad): boolean;
}

interface Reading {
  readonly move: Tilt;
  readonly aim: Tilt;
  /** In the order of `GAMEPAD_PRESSES`. */
  readonly pressed: readonly boolean[];
}

const IDLE: Reading = { move: AT_REST, aim: AT_REST, pressed: GAMEPAD_PRESSES.map(() => false) };

function read({ axes, buttons }: Gamepad, last: Reading): Reading {
  const [leftX = 0, leftZ = 0, rightX = 0, rightZ = 0] = axes;
  const down = (index: number): number => Number(buttons[index]?.pressed ?? false);
  const move = stickTilt(leftX + down(DPAD.right) - down(DPAD.left), leftZ + down(DPAD.down) - down(DPAD.up));
  const amounts = [...GAMEPAD_BUTTONS.keys(), BACK, START_BUTTON]
    .map(down)
    .concat(-move.z, move.z, -move.x, move.x);
  return {
    move,
    aim: stickTilt(rightX, rightZ),
    pressed: amounts.map((amount, index) => amount > (last.pressed[index] ? RELEASE_TILT : PRESS_TILT)),
  };
}

function isInUse({ move, aim, pressed }: Reading): boolean {
  return move !== AT_REST || aim !== AT_REST || pressed.includes(true);
}

function isSame(a: Tilt, b: Tilt): boolean {
  return a.x === b.x && a.z === b.z;
}

/** Other mappings put sticks and triggers on any axis, and some rest at full tilt. */
function standardGamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((gamepad): gamepad is Gamepad => gamepad?.mapping === 'standard');
  } catch {
    // Some browsers offer gamepads only to secure pages, and a frame may be denied them.
    return [];
  }
}

export function listenToGamepad(
  controller: Controller,
  hasMove: boolean,
  host: GamepadSharer,
  signal: AbortSignal,
): void {
  const names = GAMEPAD_BUTTONS.map((name) => controller.find(({ gamepad }) => gamepad?.includes(name)));
  let last = IDLE;
  let lastPlayed = IDLE;
  let isLent = false;
  let timer: number | undefined;

  // Only changes are passed on, so that a gamepad lying idle does not overrule the keyboard.
  function poll(): void {
    const gamepads = standardGamepads();
    const isAttended = document.hasFocus() && !document.hidden;
    const isStartPressed = host.watchJoins?.(gamepads, isAttended);
    const own = gamepads.filter((gamepad) => isAttended && (host.hasGamepad?.(gamepad) ?? true));
    const now = own.map((gamepad) => read(gamepad, last)).find(isInUse) ?? IDLE;
    if (now !== IDLE) controller.use('gamepad');
    // The button that closes a panel is still down, and is not for the game.
    isLent = host.isPanelOpen || (isLent && GAMEPAD_BUTTONS.some((_, index) => now.pressed[index]));
    const played = isLent ? IDLE : now;
    if (hasMove && !isSame(played.move, lastPlayed.move)) controller.setMove(played.move);
    if (!isSame(played.aim, lastPlayed.aim)) controller.setAimStick(played.aim);
    names.forEach((name, index) => controller.setButton(`gamepad ${index}`, name, played.pressed[index]));
    const presses = GAMEPAD_PRESSES.filter(
      (press, index) =>
        (press === 'Start' ? isStartPressed : undefined) ?? (now.pressed[index] && !last.pressed[index]),
    );
    last = now;
    lastPlayed = played;
    timer = window.setTimeout(poll, gamepads.length > 0 ? POLL_MS : SEARCH_MS);
    // Last, so that a listener that throws does not end the polling.
    for (const press of presses) {
      const isTaken = host.isPanelOpen;
      host.onGamepad?.(press);
      if (!isTaken) for (const listener of controller.gamepadListeners) listener(press);
    }
  }

  signal.addEventListener('abort', () => window.clearTimeout(timer));
  poll();
}
