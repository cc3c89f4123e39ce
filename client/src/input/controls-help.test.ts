import { expect, test, vi } from 'vitest';
import { controlsHelp } from './controls-help.ts';

vi.mock('../dom.ts', () => ({ element: (_tag, _className, ...children) => children.join(' ') }));

test.each([
  [['ShiftLeft', 'ShiftRight'], 'Shift Dash'],
  [['ShiftLeft'], 'Left Shift Dash'],
  [['ControlRight', 'KeyE'], 'Right Control Dash'],
  [['KeyE'], 'E Dash'],
])('the help for %j names only keys that work', (keys, help) => {
  expect(controlsHelp({ hasMove: false, buttons: { dash: { label: 'Dash', keys } } }, 'keyboard')).toBe(help);
});
