// The other half of the keyboard: the arrows, and keys beside them for the game's buttons.
import { textOf, type Wording } from '../words/catalogue.ts';
import { words } from '../words/index.ts';
import type { Controls } from './controls.ts';
import type { ControlKeys } from './keyboard.ts';
import type { BoundKey, Keymap } from './keymap.ts';

const BUTTON_KEYS = ['Period', 'Slash', 'Comma', 'ShiftRight', 'KeyL', 'Semicolon', 'Quote', 'KeyP'];

/** The first player keeps the first key of each button. Both can choose others in the Menu. */
export function addGuestKeys(keymap: Keymap, { hasMove = true, buttons }: Controls): ControlKeys {
  const spare = BUTTON_KEYS.filter((code) => Object.values(buttons).every(({ keys }) => keys?.[0] !== code));
  const add = (id: string, label: Wording, codes: string[]): BoundKey =>
    keymap.add(`guest.${id}`, () => words.guestKey(textOf(label)), codes, true);
  const addMove = (): ControlKeys['move'] => ({
    up: add('move.up', words.up, ['ArrowUp']),
    left: add('move.left', words.left, ['ArrowLeft']),
    down: add('move.down', words.down, ['ArrowDown']),
    right: add('move.right', words.right, ['ArrowRight']),
  });
  return {
    move: hasMove ? addMove() : undefined,
    buttons: Object.fromEntries(
      Object.entries(buttons).map(([name, { label }]) => [name, add(name, label, spare.splice(0, 1))]),
    ),
  };
}
