import type { Controller } from './controller.ts';

// Codes name places on the keyboard, so these are the same keys on AZERTY and Dvorak.
const LEFT = ['KeyA', 'ArrowLeft'];
const RIGHT = ['KeyD', 'ArrowRight'];
const UP = ['KeyW', 'ArrowUp'];
const DOWN = ['KeyS', 'ArrowDown'];
const MOVE_KEYS = [...LEFT, ...RIGHT, ...UP, ...DOWN];

/** Fields and dialogs keep every key. A focused button keeps all but letters, which return to the game. */
function isForThePage({ target, code, isComposing }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (isComposing || target.isContentEditable) return true;
  if (target.closest('input, textarea, select, dialog, [role=dialog]')) return true;
  return target.closest('button, a, summary') !== null && !code.startsWith('Key');
}

export function listenToKeyboard(controller: Controller, signal: AbortSignal): void {
  const moveKeysDown = new Set<string>();
  const isDown = (codes: string[]): number => Number(codes.some((code) => moveKeysDown.has(code)));
  const buttonOf = (code: string): string | undefined => controller.find(({ keys }) => keys?.includes(code));

  function setKey(code: string, isPressed: boolean): void {
    controller.setButton(code, buttonOf(code), isPressed);
    if (!MOVE_KEYS.includes(code) || isPressed === moveKeysDown.has(code)) return;
    if (isPressed) moveKeysDown.add(code);
    else moveKeysDown.delete(code);
    const x = isDown(RIGHT) - isDown(LEFT);
    const z = isDown(DOWN) - isDown(UP);
    const length = Math.hypot(x, z) || 1;
    controller.setMove({ x: x / length, z: z / length });
  }

  function releaseAll(): void {
    moveKeysDown.clear();
    controller.releaseAll();
  }

  function onKeyDown(event: KeyboardEvent): void {
    // macOS reports no key's release while Meta is down.
    if (event.metaKey) return releaseAll();
    if (event.ctrlKey || event.altKey || isForThePage(event)) return;
    if (!MOVE_KEYS.includes(event.code) && !buttonOf(event.code)) return;
    event.preventDefault();
    if (event.target instanceof HTMLElement) event.target.blur();
    controller.use('keyboard');
    setKey(event.code, true);
  }

  window.addEventListener('keydown', onKeyDown, { signal });
  window.addEventListener('keyup', ({ code }) => setKey(code, false), { signal });
  // Releases that happen elsewhere are never heard of.
  window.addEventListener('blur', releaseAll, { signal });
  document.addEventListener('visibilitychange', releaseAll, { signal });
}
