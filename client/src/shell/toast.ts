import { element } from '../dom.ts';
import { byId } from './controls.ts';

/** A line that needs no answer. It takes no clicks, and fades by itself. */
export function showToast(text: string, signal: AbortSignal): HTMLElement {
  const toast = byId('toasts').appendChild(element('p', 'panel', text));
  toast.addEventListener('animationend', () => toast.remove());
  signal.addEventListener('abort', () => toast.remove());
  return toast;
}
