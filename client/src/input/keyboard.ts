import type { Controller } from './controller.ts';
import type { BoundKey, Keymap } from './keymap.ts';
import { keepsKeys, type PageEvents } from './page-events.ts';

/** The keys of a game's controls. */
export interface ControlKeys {
  /** Undefined for a game that has no use for `move`. */
  readonly move: ReturnType<Keymap['addMove']> | undefined;
  /** By the button's name. */
  readonly buttons: Readonly<Record<string, BoundKey>>;
}

const CONTROL = ['ControlLeft', 'ControlRight'];
const ALT = ['AltLeft', 'AltRight'];

/** Tells the controller of each of the game's keys, until `signal` aborts. No key is left stuck down. */
export function listenToKeyboard(
  controller: Controller,
  { move, buttons }: ControlKeys,
  events: PageEvents,
  signal: AbortSignal,
): void {
  /** The game's own keys alone. */
  const keysDown = new Set<string>();
  const isDown = (codes: readonly string[]): boolean => codes.some((code) => keysDown.has(code));
  const buttonOf = (code: string): string | undefined =>
    Object.keys(buttons).find((name) => buttons[name].codes.includes(code));
  const isMoveKey = (code: string): boolean =>
    Object.values(move ?? {}).some(({ codes }) => codes.includes(code));

  function setKey(code: string, isPressed: boolean): void {
    if (isPressed === keysDown.has(code)) return;
    if (isPressed) keysDown.add(code);
    else keysDown.delete(code);
    controller.setButton(code, buttonOf(code), isPressed);
    if (!move || !isMoveKey(code)) return;
    const x = Number(isDown(move.right.codes)) - Number(isDown(move.left.codes));
    const z = Number(isDown(move.down.codes)) - Number(isDown(move.up.codes));
    const length = Math.hypot(x, z) || 1;
    controller.setMove({ x: x / length, z: z / length });
  }

  function releaseAll(): void {
    keysDown.clear();
    controller.releaseAll();
  }

  /** With Control or Alt down, a key is the browser's, unless that one is a key of the game. */
  function isShortcut({ code, ctrlKey, altKey }: KeyboardEvent): boolean {
    const isGames = (codes: string[]): boolean => codes.includes(code) || isDown(codes);
    return (ctrlKey && !isGames(CONTROL)) || (altKey && !isGames(ALT));
  }

  events.listen('keydown', (event) => {
    // macOS reports no key's release while Meta is down.
    if (event.metaKey) return releaseAll();
    if (isShortcut(event) || (!isMoveKey(event.code) && !buttonOf(event.code))) return;
    controller.use('keyboard');
    event.preventDefault();
    if (event.target instanceof HTMLElement) event.target.blur();
    setKey(event.code, true);
  });
  events.listen('keyup', (event) => {
    // Some browsers open their menu when Alt comes up.
    if (keysDown.has(event.code)) event.preventDefault();
    setKey(event.code, false);
  });
  // Releases that happen elsewhere are never heard of.
  window.addEventListener('blur', releaseAll, { signal });
  window.addEventListener('focusin', ({ target }) => keepsKeys(target) && releaseAll(), { signal });
  document.addEventListener('visibilitychange', releaseAll, { signal });
  // No page can keep Control+W from closing its tab, but it can have the browser ask first.
  window.addEventListener('beforeunload', (event) => isDown(CONTROL) && event.preventDefault(), { signal });
}
