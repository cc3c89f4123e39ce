/** An element of index.html. */
export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no element #${id}.`);
  return found as Kind;
}

/** Calls back when a physical key is pressed on its own, anywhere but in a text field. */
export function onShortcut(code: string, action: () => void, signal: AbortSignal): void {
  const listener = (event: KeyboardEvent): void => {
    const { target, repeat, ctrlKey, metaKey, altKey } = event;
    const isTyping = target instanceof HTMLInputElement && target.type === 'text' && !target.readOnly;
    if (event.code === code && !repeat && !ctrlKey && !metaKey && !altKey && !isTyping) action();
  };
  window.addEventListener('keydown', listener, { signal });
}

/** After a click by pointer the control lets go of the focus, so that Space goes to the game again. */
export function onClick(control: HTMLElement, action: () => void, signal?: AbortSignal): void {
  const listener = (event: MouseEvent): void => {
    if (event.detail > 0) control.blur();
    action();
  };
  control.addEventListener('click', listener, { signal });
}
