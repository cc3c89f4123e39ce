import { element, setText } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import type { Board } from './board.ts';
import type { Placement } from './placement.ts';

export interface BoardButton {
  readonly label: string;
  /** As `KeyboardEvent.code` names it. The board has W, A, S, D, Space and the digits. */
  readonly key: string;
  readonly icon?: Node;
  readonly cost?: number;
  /** Shown above the buttons while the cursor is on this one, or while its placement is in hand. */
  readonly tip?: string;
  /** A button that is not ready is dimmed. It still works, so that the game can say what is missing. */
  isReady?(): boolean;
  /** What to do, or a placement to pick up. */
  readonly action: (() => void) | Placement;
}

/** A strip of buttons beside the minimap, each with a key. It shows while the player can act. */
export function addButtons<G extends Game>(board: Board<G>, buttons: readonly BoardButton[]): HTMLElement {
  const { view } = board;
  const strip = board.dock.appendChild(element('div', 'strategy-buttons'));
  view.onDraw(() => (strip.hidden = !board.canAct), 'overlay');
  for (const { label, key, icon = '', cost, tip, isReady, action } of buttons) {
    // By its declared key, since its label changes with the language.
    const bound = view.bindKey(`button.${key}`, label, [key]);
    const keyName = element('kbd');
    const button = element(
      'button',
      '',
      icon,
      element('span', '', label),
      element('b', '', String(cost ?? '')),
    );
    const press = typeof action === 'function' ? action : () => action.toggle();
    button.append(keyName, ...(tip ? [element('small', '', tip)] : []));
    strip.appendChild(button).ariaLabel = label;
    button.addEventListener('click', () => press());
    // Or else Space would press it again.
    button.addEventListener('pointerup', () => button.blur());
    view.listen('keydown', (event) => {
      const { code, repeat, ctrlKey, metaKey, altKey } = event;
      if (!bound.codes.includes(code) || strip.hidden || ctrlKey || metaKey || altKey) return;
      event.preventDefault();
      if (!repeat) press();
    });
    view.onDraw(() => {
      if (button.ariaKeyShortcuts !== bound.name) setText(keyName, (button.ariaKeyShortcuts = bound.name));
      button.classList.toggle('is-dim', isReady?.() === false);
      if (typeof action !== 'function' && button.ariaPressed !== String(action.isOn))
        button.ariaPressed = String(action.isOn);
    }, 'overlay');
  }
  return strip;
}
