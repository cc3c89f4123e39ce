import { element } from '../dom.ts';
import type { Device } from './controller.ts';
import type { Button, Controls } from './controls.ts';

const STICKS: Readonly<Record<Device, { move: string; aim: string }>> = {
  keyboard: { move: 'W A S D', aim: 'Mouse' },
  touch: { move: 'Left thumb', aim: 'Right thumb' },
  gamepad: { move: 'Left stick', aim: 'Right stick' },
};

/** The first key's name. "Shift" alone would promise both of them. */
function keyName(keys: readonly string[]): string | undefined {
  const [, name, side] = /^(Shift|Control|Alt)(Left|Right)$/.exec(keys[0] ?? '') ?? [];
  if (!name) return keys[0]?.replace(/^(Key|Digit)/, '');
  return keys.includes(`${name}Left`) && keys.includes(`${name}Right`) ? name : `${side} ${name}`;
}

/** A touch button carries its own label, and needs no help. */
function waysToPress({ keys = [], mouse, gamepad = [], isOnAimStick }: Button, device: Device): string[] {
  if (device === 'touch') return isOnAimStick ? ['Push far'] : [];
  if (device === 'gamepad') return [...gamepad];
  const click = mouse && (mouse === 'left' ? 'Click' : 'Right click');
  return [click, keyName(keys)].filter((way) => way !== undefined);
}

/** A list of how to play on this device. Undefined if there is nothing to say. */
export function controlsHelp(
  { hasMove = true, hasAim, buttons }: Controls,
  device: Device,
): HTMLElement | undefined {
  const entries = [
    { label: 'Move', ways: hasMove ? [STICKS[device].move] : [] },
    { label: 'Aim', ways: hasAim ? [STICKS[device].aim] : [] },
    ...Object.values(buttons).map((button) => ({ label: button.label, ways: waysToPress(button, device) })),
  ];
  const items = entries
    .filter(({ ways }) => ways.length > 0)
    .map(({ label, ways }) => element('li', '', ...ways.map((way) => element('kbd', '', way)), label));
  return items.length > 0 ? element('ul', '', ...items) : undefined;
}
