import type { ComponentChild } from 'preact';
import type { MountedGame } from '../../view/host.ts';
import { afterGameKey, onShortcut, releaseFocus } from '../keys.ts';
import { showPanels, slot } from '../parts.tsx';
import type { Following } from './following.ts';
import './match.css';

interface Toast {
  readonly id: number;
  readonly text: string;
  readonly topic: string;
}

/** What the panels over a match share. Whatever changes it calls `redraw`. */
export class Overlay {
  readonly signal: AbortSignal;
  view: MountedGame | undefined;
  /** For someone without a seat. */
  following: Following | undefined;
  isMenuOpen = false;
  onMenu: (isOpen: boolean) => void = () => {};
  toasts: readonly Toast[] = [];
  redraw = (): void => {};
  private toastCount = 0;

  constructor(signal: AbortSignal) {
    this.signal = signal;
    const toggleByKey = (): void => {
      this.showMenu(!this.isMenuOpen);
      // The panel itself, so that a Space meant for the game switches nothing. Tab goes on from there.
      if (this.isMenuOpen) document.getElementById('options')?.focus();
      else releaseFocus();
    };
    const backToGame = (): void => {
      this.showMenu(false);
      if (!slot('game').contains(document.activeElement)) releaseFocus();
    };
    onShortcut('Escape', toggleByKey, signal);
    slot('game').addEventListener('pointerdown', backToGame, { signal, capture: true });
    afterGameKey((event) => event.defaultPrevented && this.showMenu(false), signal);
  }

  show(panels: () => ComponentChild): void {
    this.redraw = showPanels(slot('screen'), panels, this.signal);
  }

  showMenu(isOpen: boolean): void {
    if (isOpen === this.isMenuOpen) return;
    this.isMenuOpen = isOpen;
    this.onMenu(isOpen);
    this.redraw();
  }

  /** A line that needs no answer, and fades by itself. It takes the place of the last on its topic. */
  toast(text: string, topic = text): void {
    this.toasts = [
      ...this.toasts.filter((each) => each.topic !== topic),
      { id: ++this.toastCount, text, topic },
    ];
    this.redraw();
  }

  endToast(toast: Toast): void {
    this.toasts = this.toasts.filter((each) => each !== toast);
    this.redraw();
  }

  /** A key that the game binds is the game's, so the page no longer names it for anything else. */
  readonly isFree = (code: string): boolean => !this.view?.keymap.uses(code);
}
