import type { Controller } from './controller.ts';
import { controlsHelp } from './controls-help.ts';
import type { Controls } from './controls.ts';
import { type GamepadSharer, listenToGamepad } from './gamepad.ts';
import './input.css';
import { listenToKeyboard } from './keyboard.ts';
import { type CursorAim, listenToMouse } from './mouse.ts';
import type { PageEvents } from './page-events.ts';
import { addTouchControls } from './touch.ts';

interface Surroundings {
  readonly controller: Controller;
  readonly events: PageEvents;
  readonly aimAt: CursorAim;
  readonly host: GamepadSharer & { listControls?(list: HTMLElement | undefined): void };
  /** Detaches everything. */
  readonly signal: AbortSignal;
}

/** Listens to every device. Returns a function to call when the camera or the player has moved. */
export function attachControls(
  controls: Controls,
  { controller, events, aimAt, host, signal }: Surroundings,
): () => void {
  const { surface } = events;
  let help: HTMLElement | undefined;
  controller.onDeviceChange = () => {
    surface.dataset.device = controller.device;
    help?.remove();
    help = controlsHelp(controls, controller.device);
    if (help) surface.append(Object.assign(help, { className: 'controls-help', ariaLabel: 'Controls' }));
    host.listControls?.(controlsHelp(controls, controller.device));
  };
  controller.onDeviceChange();
  listenToKeyboard(controller, controls.hasMove ?? true, events, signal);
  listenToGamepad(controller, controls.hasMove ?? true, host, signal);
  addTouchControls(controller, controls, events, signal);
  signal.addEventListener('abort', () => controller.releaseAll());
  return listenToMouse(controller, events, aimAt, signal);
}
