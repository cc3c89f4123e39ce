import { Controller } from './controller.ts';
import { controlsHelp } from './controls-help.ts';
import type { Controls } from './controls.ts';
import { listenToGamepad } from './gamepad.ts';
import './input.css';
import { listenToKeyboard } from './keyboard.ts';
import { type CursorAim, listenToMouse } from './mouse.ts';
import { addTouchControls } from './touch.ts';

interface Attachment {
  /** Takes the pointers, and holds the touch controls and the help. */
  readonly surface: HTMLElement;
  readonly aimAt: CursorAim;
  onInput(input: object): void;
  /** Detaches everything. */
  readonly signal: AbortSignal;
}

/** Listens to every device. Returns a function to call when the camera or the player has moved. */
export function attachControls(
  controls: Controls,
  { surface, aimAt, onInput, signal }: Attachment,
): () => void {
  const controller = new Controller(controls.buttons, (intent) => onInput(controls.toInput(intent)));
  let help: HTMLElement | undefined;
  controller.onDeviceChange = () => {
    surface.dataset.device = controller.device;
    help?.remove();
    help = surface.appendChild(controlsHelp(controls, controller.device));
  };
  controller.onDeviceChange();
  listenToKeyboard(controller, signal);
  listenToGamepad(controller, signal);
  addTouchControls(controller, controls, surface, signal);
  signal.addEventListener('abort', () => controller.releaseAll());
  return listenToMouse(controller, surface, aimAt, signal);
}
