import { element } from '@lockstep-arena/client';

/** `label` is for a button that shows only a sign. */
export function button(content: string | Node, onPress: () => void, label?: string): HTMLButtonElement {
  const made = element('button', '', content);
  if (label) made.ariaLabel = made.title = label;
  made.addEventListener('click', onPress);
  return made;
}

export function labelled(text: string, control: HTMLElement): HTMLLabelElement {
  return element('label', '', text, control);
}
