import { textOf } from '../words/catalogue.ts';
import { words } from '../words/index.ts';
import type { Controller } from './controller.ts';
import type { Button, Controls } from './controls.ts';
import type { ControlKeys } from './keyboard.ts';
import type { Keymap } from './keymap.ts';

/** Adds a player on the other half of the keyboard. */
export const JOIN_KEY = 'Backspace';

export interface HelpEntry {
  readonly label: string;
  readonly ways: readonly string[];
}

type Scheme = Pick<Controller, 'device' | 'look'>;

/** A touch button carries its own label, and needs no help. */
function waysToPress(
  { mouse, gamepad = [], isOnAimStick }: Button,
  keyName: string,
  { device, look }: Scheme,
): string[] {
  if (device === 'touch') return isOnAimStick && !look ? [words.pushFar()] : [];
  if (device === 'gamepad') return [...gamepad];
  const click = mouse && (mouse === 'left' ? words.click() : words.rightClick());
  return [click ?? '', keyName].filter(Boolean);
}

/** How to play on this device. */
export function controlsHelp({ hasAim, buttons }: Controls, keys: ControlKeys, scheme: Scheme): HelpEntry[] {
  const moveKeys = Object.values(keys.move ?? {}).map(({ name }) => name);
  const [move, aim] = {
    keyboard: [moveKeys.join(' '), words.mouse()],
    touch: [words.leftThumb(), words.rightThumb()],
    gamepad: [words.leftStick(), words.rightStick()],
  }[scheme.device];
  return [
    { label: words.move(), ways: keys.move ? [move] : [] },
    { label: scheme.look ? words.lookAround() : words.aim(), ways: scheme.look || hasAim ? [aim] : [] },
    ...Object.entries(buttons).map(([name, button]) => ({
      label: textOf(button.label),
      ways: waysToPress(button, keys.buttons[name].name, scheme),
    })),
  ].filter(({ ways }) => ways.length > 0);
}

export function joinHelp(keymap: Keymap): HelpEntry {
  return {
    label: words.addPlayer(),
    ways: [words.holdStart(), ...(keymap.uses(JOIN_KEY) ? [] : [JOIN_KEY])],
  };
}
