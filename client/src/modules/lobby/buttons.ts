import { element, setText } from '@lockstep-arena/client';

/** Its `data-action` names it for a style sheet, a test, and the focus when the view is built anew. */
export function button(action: string, text: string, onPress: () => void): HTMLButtonElement {
  const made = element('button', '', text);
  made.dataset.action = action;
  made.addEventListener('click', () => made.ariaDisabled !== 'true' && onPress());
  return made;
}

/** For what cannot be undone: the first press only asks. */
export function carefulButton(action: string, text: string, onPress: () => void): HTMLButtonElement {
  const ask = (isAsking: boolean): void => {
    made.classList.toggle('is-asking', isAsking);
    setText(made, isAsking ? `${text}?` : text);
  };
  const made = button(action, text, () => {
    const isSure = made.classList.contains('is-asking');
    // Safari gives a clicked button no focus, and so no blur.
    made.focus();
    ask(!isSure);
    if (isSure) onPress();
  });
  made.addEventListener('blur', () => ask(false));
  return made;
}

export function show(target: HTMLElement, isShown: boolean): void {
  target.toggleAttribute('hidden', !isShown);
}
