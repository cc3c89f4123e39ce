// Tells the pointers and keys that are for the game from those for a HUD element, a field or a panel.
import { isTextField } from '../dom.ts';

type PointerType = 'pointerdown' | 'pointermove' | 'pointerup' | 'pointercancel';
type EventType = PointerType | 'wheel' | 'keydown' | 'keyup';

export type Listen = <Type extends EventType>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
) => void;

export const POINTER_TYPES: readonly PointerType[] = [
  'pointerdown',
  'pointermove',
  'pointerup',
  'pointercancel',
];
const CONTROLS = 'button, a, summary, input, select';

/** Whether the game hears no key while this has the focus. */
export function keepsKeys(target: EventTarget | null): boolean {
  return (
    isTextField(target) || (target instanceof Element && target.closest('dialog, [role=dialog]') !== null)
  );
}

/** A click leaves the focus on a button, but Enter is still for the chat. */
function passEnterAfterClick({ target, detail }: MouseEvent): void {
  if (detail > 0 && target instanceof Element)
    target.closest(CONTROLS)?.setAttribute('data-passes-enter', '');
}

function takeEnterAgain({ target }: FocusEvent): void {
  // While another window is in front, the element is still the active one.
  if (target instanceof Element && target !== document.activeElement)
    target.removeAttribute('data-passes-enter');
}

export class PageEvents {
  /** Holds the canvas, the touch controls and the HUD, in that order. */
  readonly surface: HTMLElement;
  readonly hud: HTMLElement;
  /** Undefined while it is over a HUD element, or off the game. */
  pointer: { readonly x: number; readonly y: number } | undefined;
  private readonly signal: AbortSignal;
  /** The pointers that went down on the game, and have yet to come up. */
  private readonly pressed = new Set<number>();
  /** True from a click in the HUD until Tab: what has the focus was not chosen for the keyboard's sake. */
  private isFocusFromPointer = false;

  constructor(surface: HTMLElement, hud: HTMLElement, signal: AbortSignal) {
    this.surface = surface;
    this.hud = hud;
    this.signal = signal;
    const early = { signal, capture: true };
    for (const type of POINTER_TYPES) window.addEventListener(type, this.track, early);
    for (const type of ['pointerup', 'pointercancel'] as const) {
      window.addEventListener(type, ({ pointerId }) => this.pressed.delete(pointerId), { signal });
    }
    surface.addEventListener(
      'pointerleave',
      ({ pointerType }) => {
        if (pointerType === 'mouse') this.pointer = undefined;
      },
      { signal },
    );
    surface.addEventListener(
      'contextmenu',
      (event) => {
        if (!isTextField(event.target)) event.preventDefault();
      },
      { signal },
    );
    hud.addEventListener('click', passEnterAfterClick, early);
    hud.addEventListener('focusout', takeEnterAgain, early);
    window.addEventListener('keydown', ({ code }) => (this.isFocusFromPointer &&= code !== 'Tab'), early);
  }

  readonly listen: Listen = (type, listener) => {
    const hear = (event: Event): void => {
      if (this.isForGame(event)) listener(event as never);
    };
    // A release is heard first, so that no field can swallow it and leave a key stuck.
    const options = { signal: this.signal, passive: false, capture: type === 'keyup' };
    (type.startsWith('key') ? window : this.surface).addEventListener(type, hear, options);
  };

  /** Whether this pointer went down on the game, and not on something over it. */
  isPressOnGame({ pointerId }: PointerEvent): boolean {
    return this.pressed.has(pointerId);
  }

  private isForGame(event: Event): boolean {
    if (event instanceof KeyboardEvent) return event.type === 'keyup' || this.isKeyForGame(event);
    const isPress = event instanceof PointerEvent && (event.type !== 'pointermove' || event.buttons !== 0);
    return isPress ? this.isPressOnGame(event) : this.isOnGame(event);
  }

  /** Fields and dialogs keep every key. A focused button gives letters back, and the toolbar's arrows too. */
  private isKeyForGame({ target, code, isComposing }: KeyboardEvent): boolean {
    if (!(target instanceof HTMLElement)) return true;
    if (isComposing || keepsKeys(target)) return false;
    if (!target.closest(CONTROLS) || (this.isFocusFromPointer && this.hud.contains(target))) return true;
    const leavesArrows = !this.hud.contains(target) && target.ariaExpanded !== 'true';
    const isSpare = code.startsWith('Key') || (code.startsWith('Arrow') && leavesArrows);
    return isSpare && !target.closest('input, select');
  }

  /** By the event's path, since a HUD element may take itself off the page when it is pressed. */
  private isOnGame(event: Event): boolean {
    const path = event.composedPath();
    const isOnButton = event.target instanceof Element && event.target.closest('.touch-buttons') !== null;
    return path.includes(this.surface) && !path.includes(this.hud) && !isOnButton;
  }

  private readonly track = (event: PointerEvent): void => {
    const isOnGame = this.isOnGame(event);
    const isLocked = document.pointerLockElement === this.surface;
    // A locked pointer stays where it was taken, but points through the middle of the screen.
    const [x, y] = isLocked ? [innerWidth / 2, innerHeight / 2] : [event.clientX, event.clientY];
    this.pointer = isOnGame ? { x, y } : undefined;
    if (event.type !== 'pointerdown') return;
    this.isFocusFromPointer = !isOnGame;
    if (!isOnGame) return void this.pressed.delete(event.pointerId);
    this.pressed.add(event.pointerId);
    // A drag stays the game's wherever it goes. Browsers already do that for a finger.
    if (event.pointerType === 'mouse' && !isLocked) this.surface.setPointerCapture(event.pointerId);
  };
}
