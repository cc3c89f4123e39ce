import { cutTo } from '../../shared/src/protocol/names.ts';
import { words } from './words/index.ts';

/** Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Cheap enough for every draw: text that has not changed causes no layout, and is not read aloud again. */
export function setText(target: HTMLElement, text: string | number): void {
  if (target.textContent !== String(text)) target.textContent = String(text);
}

/** Sets a name apart, so that one written from right to left does not reorder the words round it. */
export function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}

/** A 2D context that stays off the GPU. There, one that is drawn on often can crash WebKitGTK (its bug 304134). */
export function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
}

const UNTYPED_INPUTS = ['button', 'checkbox', 'color', 'file', 'image', 'radio', 'range', 'reset', 'submit'];

/** Whether keys that are pressed there write text. */
export function isTextField(target: EventTarget | null): boolean {
  if (target instanceof HTMLInputElement) return !UNTYPED_INPUTS.includes(target.type) && !target.readOnly;
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLElement && target.isContentEditable);
}

/** Like `maxlength`, but it counts code points as the relay does, keeps an emoji whole, and says in `note` why it stopped. */
export function limitLength(
  field: HTMLInputElement,
  max: number,
  note?: HTMLElement,
  signal?: AbortSignal,
): void {
  const limit = (event: Event): void => {
    if (event instanceof InputEvent && event.isComposing) return;
    const { value, selectionEnd } = field;
    const isTooLong = [...value].length > max;
    if (note) note.textContent = isTooLong ? words.upTo(max) : '';
    if (!isTooLong) return;
    // What does not fit is the end of what was just put in, which is before the caret.
    const after = cutTo(max, value.slice(selectionEnd ?? value.length));
    const before = cutTo(max - [...after].length, value.slice(0, selectionEnd ?? value.length));
    field.value = before + after;
    field.setSelectionRange(before.length, before.length);
  };
  if (note) note.textContent = '';
  for (const type of ['input', 'compositionend']) field.addEventListener(type, limit, { signal });
}
