import { expect, test } from 'vitest';
import { keyProblems } from './key-codes.ts';

const problemsOf = (...keys: string[]) => keyProblems({ buttons: { act: { label: 'Act', keys } } });

test('real codes pass', () => {
  const codes = 'KeyQ Digit0 F12 Tab ControlRight AltLeft BracketLeft Numpad5 NumpadEnter Backquote IntlYen';
  expect(problemsOf(...codes.split(' '))).toEqual([]);
});

test.each([
  ['e', "Write 'KeyE'"],
  ['1', "Write 'Digit1'"],
  ['MetaLeft', 'The system keeps'],
  ...[' ', '', 'space', 'Shift', 'Ctrl', 'Keye', 'Up', 'ControlLeft+KeyS'].map((key) => [
    key,
    'KeyboardEvent.code',
  ]),
])("'%s' is refused with a cure", (key, cure) => {
  expect(problemsOf(key)).toEqual([expect.stringContaining(cure)]);
});
