import { afterGameKey, byId, onClick, onShortcut, releaseFocus } from './controls.ts';

/** Opens and closes the panel behind the toolbar's Menu button. */
export class OptionsMenu {
  onToggle: (isOpen: boolean) => void = () => {};
  private readonly panel = byId('options');
  private readonly toggle = byId('options-toggle');

  constructor(signal: AbortSignal) {
    const toggleByKey = (): void => {
      this.show(!this.isOpen);
      // The panel itself, so that a Space meant for the game switches nothing. Tab goes on from there.
      if (this.isOpen) this.panel.focus();
      else releaseFocus();
    };
    const backToGame = (): void => {
      this.show(false);
      if (!byId('game').contains(document.activeElement)) releaseFocus();
    };
    this.show(false);
    onClick(this.toggle, () => this.show(!this.isOpen), signal);
    onShortcut('Escape', toggleByKey, signal);
    byId('game').addEventListener('pointerdown', backToGame, { signal, capture: true });
    afterGameKey((event) => event.defaultPrevented && this.show(false), signal);
  }

  get isOpen(): boolean {
    return !this.panel.hidden;
  }

  show(isOpen: boolean): void {
    this.panel.hidden = !isOpen;
    byId('replay-note').textContent = '';
    this.toggle.setAttribute('aria-expanded', String(isOpen));
    this.onToggle(isOpen);
  }
}
