// The keys that work the page's own panels.
import { isTextField } from '../dom.ts';

/** Safari ends a composition before the Enter that ended it, and marks that key with this code. */
const COMPOSING_KEY_CODE = 229;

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
export function onShortcut(code: string, action: () => void, signal?: AbortSignal): void {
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

/** For a field: the page has no <form>, which a sandboxed frame may forbid. In an IME, Enter and Escape are its own. */
export function onKeys(actions: Readonly<Record<string, () => void>>): (event: KeyboardEvent) => void {
  return (event) => {
    if (!Object.hasOwn(actions, event.key) || event.isComposing || event.keyCode === COMPOSING_KEY_CODE)
      return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) actions[event.key]();
  };
}

/** Hears each key after the game has, so `defaultPrevented` says whether the game or a field used it. */
export function afterGameKey(listener: (event: KeyboardEvent) => void, signal?: AbortSignal): void {
  // A listener added while the event is on its way up comes last on the window.
  const queue = (): void => window.addEventListener('keydown', listener, { signal, once: true });
  document.addEventListener('keydown', queue, { signal });
}

/** Gives the keys back to the game. */
export function releaseFocus(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
