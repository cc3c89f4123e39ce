import { element, setText } from '../dom.ts';
import { byId, onClick } from './controls.ts';

export interface Notice {
  readonly text: string;
  /** Set when it is an error. It is shown, so that a player can quote it. */
  readonly problemCode?: string;
  readonly detail?: string;
  /** From 0 to 1. */
  readonly progress?: number | 'unknown';
  /** Buttons, by label. */
  readonly actions?: Readonly<Record<string, () => void>>;
}

let shownActions: Notice['actions'];

/** The one message in the middle of the screen. It is cheap to call at every draw. */
export function showNotice(notice: Notice | undefined): void {
  const panel = byId('status');
  if (!notice && panel.hidden) return;
  const { text = '', problemCode, detail, progress, actions = {} } = notice ?? {};
  panel.hidden = !notice;
  if (problemCode) panel.dataset.problem = problemCode;
  else delete panel.dataset.problem;
  setText(byId('status-text'), text);
  setText(byId('status-detail'), [problemCode, detail].filter(Boolean).join('\n'));
  showProgress(byId('status-progress'), progress);

  // Buttons are replaced only when their labels change, or one would lose the click that is on it.
  const labels = Object.keys(actions);
  if (labels.join() !== Object.keys(shownActions ?? {}).join()) {
    byId('status-actions').replaceChildren(...labels.map(makeButton));
  }
  shownActions = actions;
}

export function showProgress(bar: HTMLProgressElement, progress: Notice['progress']): void {
  bar.hidden = progress === undefined;
  if (typeof progress === 'number') bar.value = progress;
  else bar.removeAttribute('value');
}

function makeButton(label: string): HTMLElement {
  const button = element('button', '', label);
  onClick(button, () => shownActions?.[label]?.());
  return button;
}
