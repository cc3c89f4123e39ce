import { element } from '../dom.ts';
import { words } from '../words/index.ts';
import type { Controller } from './controller.ts';
import { controlsHelp, type HelpEntry, joinHelp } from './controls-help.ts';
import type { Controls } from './controls.ts';
import { type GamepadSharer, listenToGamepad } from './gamepad.ts';
import './input.css';
import { type ControlKeys, listenToKeyboard } from './keyboard.ts';
import type { ChosenKeys, Keymap } from './keymap.ts';
import { type CursorAim, listenToMouse } from './mouse.ts';
import type { PageEvents } from './page-events.ts';
import { addTouchControls } from './touch.ts';

/** What the shell hears of the controls. */
export interface ControlsHost extends GamepadSharer {
  readonly chosenKeys?: ChosenKeys;
  onKeysChosen?(keys: ChosenKeys): void;
  /** The player has taken up another device, or chosen a key. */
  onControlsChange?(): void;
}

interface Surroundings {
  readonly controller: Controller;
  readonly keymap: Keymap;
  readonly events: PageEvents;
  readonly aimAt: CursorAim;
  readonly host: ControlsHost;
  /** Detaches everything. */
  readonly signal: AbortSignal;
}

/** Listens to every device. Call `aimAgain` when the camera or the player has moved. */
export function attachControls(
  controls: Controls,
  { controller, keymap, events, aimAt, host, signal }: Surroundings,
): { aimAgain(): void; help(): HelpEntry[] } {
  const { surface } = events;
  const { hasMove = true, buttons } = controls;
  const keys: ControlKeys = {
    move: hasMove ? keymap.addMove() : undefined,
    buttons: Object.fromEntries(
      Object.entries(buttons).map(([name, { label, keys = [] }]) => [name, keymap.add(name, label, keys)]),
    ),
  };
  const help = (): HelpEntry[] => [
    ...controlsHelp(controls, keys, controller),
    ...(host.watchJoins && controller.device !== 'touch' ? [joinHelp(keymap)] : []),
  ];
  let strip: HTMLElement | undefined;

  function showHelp(): void {
    const items = help().map(({ label, ways }) =>
      element('li', '', ...ways.map((way) => element('kbd', '', way)), label),
    );
    surface.dataset.device = controller.device;
    surface.classList.toggle('is-looking', controller.look !== undefined);
    strip?.remove();
    strip = Object.assign(element('ul', 'controls-help', ...items), { ariaLabel: words.controls() });
    if (items.length > 0) surface.append(strip);
    host.onControlsChange?.();
  }

  controller.onSchemeChange = showHelp;
  keymap.onChoose = (chosen) => {
    host.onKeysChosen?.(chosen);
    showHelp();
  };
  showHelp();
  listenToKeyboard(controller, keys, events, signal);
  listenToGamepad(controller, hasMove, host, signal);
  addTouchControls(controller, controls, events, signal);
  signal.addEventListener('abort', () => controller.releaseAll());
  return { aimAgain: listenToMouse(controller, events, aimAt, signal), help };
}
