import { element } from '@lockstep-arena/client';

/** `label` is for a button that shows only a sign. */
export function button(content: string | Node, onPress: () => void, label?: string): HTMLButtonElement {
  const made = element('button', '', content);
  if (label) made.ariaLabel = made.title = label;
  made.addEventListener('click', onPress);
  return made;
}

export function choice<Name extends string>(
  words: Readonly<Record<Name, string>>,
  onChange: (name: Name) => void,
): HTMLSelectElement {
  const made = element(
    'select',
    '',
    ...Object.entries<string>(words).map(([name, text]) => new Option(text, name)),
  );
  made.addEventListener('change', () => onChange(made.value as Name));
  return made;
}

/** What is not a number is put back as it was, by `repaint`. */
export function numberField(
  step: number,
  onChange: (value: number) => void,
  repaint: () => void,
): HTMLInputElement {
  const made = Object.assign(element('input'), { type: 'number', step: String(step) });
  made.addEventListener('change', () =>
    Number.isFinite(made.valueAsNumber) ? onChange(made.valueAsNumber) : repaint(),
  );
  return made;
}

export function labelled(text: string, control: HTMLElement): HTMLLabelElement {
  return element('label', '', text, control);
}
