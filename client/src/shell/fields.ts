// The page has no <form>, since a sandboxed frame may forbid submitting one.

/** Safari ends a composition before the Enter that ended it, and marks that key with this code. */
const COMPOSING_KEY_CODE = 229;

export function onEnter(target: HTMLElement, action: () => void, signal: AbortSignal): void {
  onKey('Enter', target, action, signal);
}

export function onEscape(target: HTMLElement, action: () => void, signal: AbortSignal): void {
  onKey('Escape', target, action, signal);
}

/** In an IME, Enter picks a word and Escape drops it, so those do not count. */
function onKey(key: string, target: HTMLElement, action: () => void, signal: AbortSignal): void {
  const listener = (event: KeyboardEvent): void => {
    if (event.key !== key || event.isComposing || event.keyCode === COMPOSING_KEY_CODE) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) action();
  };
  target.addEventListener('keydown', listener, { signal });
}
