import { element, onClick, onShortcut, setText } from './dom.ts';
import { preferences, savePreferences } from './storage.ts';

const COPIED_MS = 2000;

/** The buttons in the corner of a match, and the options behind them. */
export class Toolbar {
  private readonly options = element('options');
  private readonly toggle = element('options-toggle');
  private readonly linkField = element<HTMLInputElement>('invite-link');
  private roomCode = '';

  constructor(onLeave: () => void, signal: AbortSignal) {
    const bar = element('toolbar');
    bar.hidden = false;
    signal.addEventListener('abort', () => (bar.hidden = true));
    this.showOptions(false);
    this.offerInvite(undefined);
    this.offerPrediction(false);
    element('save-replay').hidden = true;
    onClick(this.toggle, () => this.showOptions(this.options.hidden === true), signal);
    onShortcut('Escape', () => this.toggleByKey(), signal);
    onClick(element('invite'), () => void this.copyInvite(), signal);
    onClick(element('leave'), onLeave, signal);

    for (const [id, preference] of [
      ['sound', 'isSoundOn'],
      ['prediction', 'isPredictionOn'],
    ] as const) {
      const box = element<HTMLInputElement>(id);
      box.checked = preferences[preference];
      onClick(box, () => savePreferences({ [preference]: box.checked }), signal);
    }
    onShortcut('KeyM', () => element('sound').click(), signal);
  }

  offerInvite(invite: { roomCode: string; url: URL } | undefined): void {
    element('invite').hidden = element('invite-field').hidden = !invite;
    this.linkField.value = invite?.url.href ?? '';
    this.roomCode = invite?.roomCode ?? '';
    setText(element('room-code'), this.roomCode);
  }

  offerPrediction(isOffered: boolean): void {
    element('prediction-field').toggleAttribute('hidden', !isOffered);
  }

  offerReplay(download: () => void, signal: AbortSignal): void {
    element('save-replay').hidden = false;
    onClick(element('save-replay'), download, signal);
  }

  private showOptions(isShown: boolean): void {
    this.options.hidden = !isShown;
    this.toggle.setAttribute('aria-expanded', String(isShown));
  }

  private toggleByKey(): void {
    this.showOptions(this.options.hidden === true);
    if (!this.options.hidden) element('sound').focus();
    else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  private async copyInvite(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.linkField.value);
    } catch {
      // Plain HTTP has no clipboard API. If the older command fails too, the link stays selected.
      this.showOptions(true);
      this.linkField.select();
      if (!document.execCommand('copy')) return;
      this.linkField.blur();
      this.showOptions(false);
    }
    setText(element('room-code'), 'copied');
    setTimeout(() => setText(element('room-code'), this.roomCode), COPIED_MS);
  }
}
