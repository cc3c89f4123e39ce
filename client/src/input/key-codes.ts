import type { Controls } from './controls.ts';

/** The values of `KeyboardEvent.code`. The rarer families are checked by their first word alone. */
const KEY_CODE = new RegExp(
  `^(${[
    'Key[A-Z]|Digit\\d|F([1-9]|1\\d|2[0-4])|Arrow(Up|Down|Left|Right)|(Shift|Control|Alt|Bracket)(Left|Right)',
    'Space|Enter|Tab|Escape|Backspace|Delete|Insert|Home|End|Page(Up|Down)|(Caps|Num|Scroll)Lock|Pause',
    'Backquote|Backslash|Comma|Equal|Minus|Period|Quote|Semicolon|Slash|ContextMenu|PrintScreen',
    'Numpad(\\d|Add|Subtract|Multiply|Divide|Decimal|Enter|Equal|Comma|Paren(Left|Right))',
    'Intl(Backslash|Ro|Yen)|Lang[1-5]|(Non)?Convert|KanaMode|Help|Again|Copy|Cut|Find|Open|Paste|Select|Undo|Eject',
    '(Audio|Browser|Launch|Media|Volume)[A-Z]\\w+',
  ].join('|')})$`,
);

/** A player must keep these two to work the page. */
export function canBeChosen(code: string): boolean {
  return KEY_CODE.test(code) && code !== 'Escape' && code !== 'Tab';
}

function cureFor(key: string): string {
  if (/^(Meta|OS)/.test(key)) return 'The system keeps that key. Choose another.';
  if (/^[a-z]$/i.test(key)) return `Write 'Key${key.toUpperCase()}'.`;
  if (/^\d$/.test(key)) return `Write 'Digit${key}'.`;
  return "Name it as KeyboardEvent.code does, such as 'KeyE', 'Space' or 'ControlLeft'.";
}

/** A sentence for each declared key that could never be heard. */
export function keyProblems({ buttons }: Pick<Controls, 'buttons'>): string[] {
  return Object.entries(buttons).flatMap(([name, { keys = [] }]) =>
    keys
      .filter((key) => !KEY_CODE.test(key))
      .map((key) => `the key '${key}' of the button '${name}' can never work. ${cureFor(key)}`),
  );
}
