// The page's own controls: finding them, and the keys and clicks that work them.
import { isTextField } from '../dom.ts';

/** An element of index.html. */
export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no element #${id}.`);
  return found as Kind;
}

const CODES_OF_SIGNS: Readonly<Record<string, string>> = {
  '[': 'BracketLeft',
  ']': 'BracketRight',
  ',': 'Comma',
  '.': 'Period',
  '-': 'Minus',
  '=': 'Equal',
};

/** The screen names a shortcut by its letter or sign, wherever the layout has that. Other keys count by their place. */
export function shortcutOf({ key, code }: KeyboardEvent): string {
  return /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : (CODES_OF_SIGNS[key] ?? code);
}

/** Calls back when a key is pressed on its own, unless it is a text field's, a dialog's or one that the game binds. */
export function onShortcut(code: string, action: () => void, signal: AbortSignal): void {
  const listener = (event: KeyboardEvent): void => {
    const { target, repeat, ctrlKey, metaKey, altKey } = event;
    if (shortcutOf(event) !== code || repeat || ctrlKey || metaKey || altKey || isTextField(target)) return;
    if (document.querySelector('dialog:modal') || (/^(Key|Escape)/.test(code) && event.defaultPrevented))
      return;
    action();
  };
  afterGameKey(listener, signal);
}

/** Whether Enter is for pressing what has the focus. It is not if the player never went there by key. */
export function keepsEnter({ target, shiftKey }: KeyboardEvent): boolean {
  if (shiftKey || !(target instanceof Element)) return false;
  return target.closest('button, a, summary, select')?.hasAttribute('data-passes-enter') === false;
}

/** After a click by pointer the control lets go of the focus, so that Space goes to the game again. */
export function onClick(control: HTMLElement, action: () => void, signal?: AbortSignal): void {
  const listener = (event: MouseEvent): void => {
    if (event.detail > 0) control.blur();
    action();
  };
  control.addEventListener('click', listener, { signal });
}

/** Hears each key after the game has, so `defaultPrevented` says whether the game or a field used it. */
export function afterGameKey(listener: (event: KeyboardEvent) => void, signal: AbortSignal): void {
  // A listener added while the event is on its way up comes last on the window.
  const queue = (): void => window.addEventListener('keydown', listener, { signal, once: true });
  document.addEventListener('keydown', queue, { signal });
}

/** Gives the keys back to the game. */
export function releaseFocus(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
