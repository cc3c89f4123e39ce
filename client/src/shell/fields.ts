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

/** Like `maxlength`, but it counts code points as the relay does, and says in `note` why it stopped. */
export function limitLength(
  field: HTMLInputElement,
  max: number,
  note: HTMLElement,
  signal: AbortSignal,
): void {
  const limit = (event: Event): void => {
    if (event instanceof InputEvent && event.isComposing) return;
    const { value, selectionEnd } = field;
    const isTooLong = [...value].length > max;
    note.textContent = isTooLong ? `Up to ${max} characters.` : '';
    if (!isTooLong) return;
    // What does not fit is the end of what was just put in, which is before the caret.
    const after = [...value.slice(selectionEnd ?? value.length)].slice(0, max);
    const before = [...value.slice(0, selectionEnd ?? value.length)].slice(0, max - after.length).join('');
    field.value = before + after.join('');
    field.setSelectionRange(before.length, before.length);
  };
  note.textContent = '';
  for (const type of ['input', 'compositionend']) field.addEventListener(type, limit, { signal });
}
