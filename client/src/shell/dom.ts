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
    if (event.code === code && !repeat && !ctrlKey && !metaKey && !altKey && !isTextField(target)) action();
  };
  window.addEventListener('keydown', listener, { signal });
}

export function isTextField(target: EventTarget | null): boolean {
  if (target instanceof HTMLInputElement)
    return /^(text|search|email|url|tel|number|password)$/.test(target.type) && !target.readOnly;
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLElement && target.isContentEditable);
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
