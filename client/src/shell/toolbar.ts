import { setText } from '../dom.ts';
import type { GameHost } from '../view/host.ts';
import { byId, onClick, onShortcut } from './dom.ts';
import { preferences, savePreferences } from './storage.ts';

const COPIED_MS = 2000;

/** The buttons in the corner of a match, and the options behind them. */
export class Toolbar {
  /** For a game's own invite button. */
  invite: GameHost['invite'];
  private readonly options = byId('options');
  private readonly toggle = byId('options-toggle');
  private readonly linkField = byId<HTMLInputElement>('invite-link');
  private roomCode = '';

  constructor(onLeave: () => void, signal: AbortSignal) {
    const bar = byId('toolbar');
    bar.hidden = false;
    signal.addEventListener('abort', () => (bar.hidden = true));
    this.showOptions(false);
    this.offerInvite(undefined);
    this.offerPrediction(false);
    byId('save-replay').hidden = true;
    onClick(this.toggle, () => this.showOptions(this.options.hidden === true), signal);
    onShortcut('Escape', () => this.toggleByKey(), signal);
    onClick(byId('invite'), () => void this.copyInvite(), signal);
    onClick(byId('leave'), onLeave, signal);

    for (const [id, preference] of [
      ['sound', 'isSoundOn'],
      ['prediction', 'isPredictionOn'],
    ] as const) {
      const box = byId<HTMLInputElement>(id);
      box.checked = preferences[preference];
      onClick(box, () => savePreferences({ [preference]: box.checked }), signal);
    }
    onShortcut('KeyM', () => byId('sound').click(), signal);
  }

  offerInvite(invite: { roomCode: string; url: URL } | undefined): void {
    byId('invite').hidden = byId('invite-field').hidden = !invite;
    this.linkField.value = invite?.url.href ?? '';
    this.invite = invite && { link: invite.url.href, copy: () => void this.copyInvite() };
    this.roomCode = invite?.roomCode ?? '';
    setText(byId('room-code'), this.roomCode);
  }

  offerPrediction(isOffered: boolean): void {
    byId('prediction-field').toggleAttribute('hidden', !isOffered);
  }

  offerReplay(download: () => void, signal: AbortSignal): void {
    byId('save-replay').hidden = false;
    onClick(byId('save-replay'), download, signal);
  }

  private showOptions(isShown: boolean): void {
    this.options.hidden = !isShown;
    this.toggle.setAttribute('aria-expanded', String(isShown));
  }

  private toggleByKey(): void {
    this.showOptions(this.options.hidden === true);
    if (!this.options.hidden) byId('sound').focus();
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
    setText(byId('room-code'), 'copied');
    setTimeout(() => setText(byId('room-code'), this.roomCode), COPIED_MS);
  }
}
