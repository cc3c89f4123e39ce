import { setText } from '../dom.ts';
import type { GameHost } from '../view/host.ts';
import { updateAudio } from './audio.ts';
import { byId, onClick, onShortcut, releaseFocus } from './controls.ts';
import { onEnter, onEscape } from './fields.ts';
import { editName } from './name-field.ts';
import { OptionsMenu } from './options-menu.ts';
import { preferences, savePreferences } from './storage.ts';
import { showToast } from './toast.ts';

const COPIED_MS = 2000;

function offerVolume(signal: AbortSignal): void {
  const slider = byId<HTMLInputElement>('volume');
  const change = (): void => {
    savePreferences({ volume: slider.valueAsNumber });
    updateAudio();
  };
  slider.valueAsNumber = preferences.volume;
  slider.addEventListener('input', change, { signal });
  // After a drag, the arrow keys go to the game again.
  slider.addEventListener('pointerup', releaseFocus, { signal });
  byId('sound').addEventListener('change', updateAudio, { signal });
}

/** The buttons in the corner of a match, and the options behind them. */
export class Toolbar {
  /** For a game's own invite button. */
  invite: GameHost['invite'];
  readonly menu: OptionsMenu;
  private readonly linkField = byId<HTMLInputElement>('invite-link');
  private roomCode = '';

  constructor(onLeave: () => void, signal: AbortSignal) {
    const bar = byId('toolbar');
    bar.hidden = false;
    signal.addEventListener('abort', () => (bar.hidden = true));
    this.menu = new OptionsMenu(signal);
    this.offerInvite(undefined);
    this.offerPrediction(false);
    for (const id of ['save-replay', 'rename-field', 'rename-note', 'paused', 'net-field'])
      byId(id).hidden = true;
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
    let toast: HTMLElement | undefined;
    const toggleSound = (): void => {
      byId('sound').click();
      toast?.remove();
      toast = showToast(preferences.isSoundOn ? 'Sound on' : 'Sound off. M turns it on.', signal);
    };
    onShortcut('KeyM', toggleSound, signal);
    offerVolume(signal);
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

  /** `download` returns what to tell the player. */
  offerReplay(download: () => string, signal: AbortSignal): void {
    byId('save-replay').hidden = false;
    const save = (): void => {
      setText(byId('replay-note'), download());
      byId('replay-note').scrollIntoView({ block: 'nearest' });
    };
    onClick(byId('save-replay'), save, signal);
  }

  /** `rename` returns the name as it will be asked for. */
  offerName(name: string, rename: (typed: string) => string, signal: AbortSignal): void {
    const field = byId<HTMLInputElement>('rename');
    const finish = (): void => {
      releaseFocus();
      this.menu.show(false);
    };
    byId('rename-field').hidden = byId('rename-note').hidden = false;
    editName(field, name, byId('rename-note'), signal);
    field.addEventListener('change', () => (field.value = rename(field.value)), { signal });
    onEnter(field, finish, signal);
    onEscape(field, finish, signal);
  }

  pauseWhileOpen(setPaused: (isPaused: boolean) => void): void {
    byId('paused').hidden = false;
    this.menu.onToggle = setPaused;
  }

  private async copyInvite(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.linkField.value);
    } catch {
      // Plain HTTP has no clipboard API. If the older command fails too, the link stays selected.
      this.menu.show(true);
      this.linkField.select();
      if (!document.execCommand('copy')) return;
      this.linkField.blur();
      this.menu.show(false);
    }
    this.showCopied(true);
    setTimeout(() => this.showCopied(false), COPIED_MS);
  }

  private showCopied(isCopied: boolean): void {
    setText(byId('room-code'), isCopied ? 'copied' : this.roomCode);
    byId('room-code').classList.toggle('is-copied', isCopied);
  }
}
