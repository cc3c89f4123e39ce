import { element } from '../dom.ts';
import { byId } from './dom.ts';

/** A line that needs no answer. It takes no clicks, and fades by itself. */
export function showToast(text: string, signal: AbortSignal): void {
  const toast = byId('toasts').appendChild(element('p', 'panel', text));
  signal.addEventListener('abort', () => toast.remove());
}
