// When the game holds the cursor, and when it gives it back.
import { element, kitWords, setText, type View } from '@lockstep-arena/client';

const PANELS = ':is([role=dialog], dialog[open], [data-needs-cursor]):not([hidden])';

/** Locks the pointer to `surface` while `isWanted()` and no panel is open. Once Escape has freed it, that takes a click. */
export function keepPointerLocked(view: View, surface: HTMLElement, isWanted: () => boolean): void {
  const hint = view.hud.appendChild(element('p', 'look-hint'));
  const isLocked = (): boolean => document.pointerLockElement === surface;
  const mayLock = (): boolean => isWanted() && view.device === 'keyboard' && !document.querySelector(PANELS);
  let couldLock = false;
  let isRefused = false;

  /** A sandboxed frame is refused, as is any page just after Escape. A phone has no such method. */
  async function lock(): Promise<void> {
    try {
      await surface.requestPointerLock();
    } catch {
      // The next click tries again, and until then a drag turns the camera.
    }
  }

  function onPress(event: PointerEvent): void {
    if (event.pointerType !== 'mouse' || !view.pointer || isLocked() || !mayLock()) return;
    // This click is for the lock, and fires nothing. Where there is no lock to be had, clicks must still play.
    if (!isRefused) event.preventDefault();
    // Only a click's refusal counts: without one, browsers may refuse anybody.
    void lock().then(() => (isRefused = !isLocked()));
  }

  surface.addEventListener('pointerdown', onPress, { signal: view.signal, capture: true });
  view.onDraw(() => {
    const canLock = mayLock();
    if (canLock && !couldLock && navigator.userActivation?.hasBeenActive) void lock();
    if (!canLock && isLocked()) document.exitPointerLock();
    couldLock = canLock;
    isRefused &&= !isLocked();
    hint.toggleAttribute('hidden', !canLock || isLocked());
    hint.classList.toggle('is-refused', isRefused);
    setText(hint, isRefused ? kitWords.dragToLook() : kitWords.clickToLook());
  }, 'overlay');
}
