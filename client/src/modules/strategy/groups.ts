import { element, kitWords as words, setText } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import type { Board } from './board.ts';
import { DOUBLE_MS } from './gestures.ts';
import type { Selection } from './selection.ts';

/** A button that is pressed so long stores its group. */
const STORE_MS = 500;

/** Control groups on the digit keys, and Space for all. The first few also get buttons, for a finger. */
export function addGroups<G extends Game>(board: Board<G>, selection: Selection<G>, buttonCount = 3): void {
  const { view } = board;
  const groups = new Map<string, number[]>();
  const strip = board.dock.appendChild(element('div', 'strategy-groups'));
  const tally = strip.appendChild(element('output'));
  let last = { name: '', atMs: -Infinity };

  /** Twice in a row takes the camera there. */
  function recall(name: string, atMs: number): void {
    board.heldTool = undefined;
    if (name === 'All') selection.selectAll();
    else selection.set(groups.get(name) ?? selection.ids);
    if (last.name === name && atMs - last.atMs < DOUBLE_MS) selection.show();
    last = { name, atMs };
  }

  view.listen('keydown', (event) => {
    const name = board.selectAllKey.codes.includes(event.code) ? 'All' : /^Digit(\d)$/.exec(event.code)?.[1];
    if (!name || event.repeat || event.metaKey || event.altKey) return;
    event.preventDefault();
    // Some browsers keep Control and a digit for their tabs, so Shift does the same.
    if (name !== 'All' && (event.ctrlKey || event.shiftKey)) groups.set(name, selection.ids);
    else recall(name, event.timeStamp);
  });

  for (const name of ['All', ...Array.from({ length: buttonCount }, (_, index) => String(index + 1))]) {
    const button = strip.appendChild(element('button', '', name === 'All' ? words.all() : name));
    let pressedMs = Infinity;
    const isEmpty = (): boolean => name !== 'All' && !selection.canSelect(groups.get(name) ?? []);
    const use = (atMs: number, wasHeld: boolean): void => {
      if (name !== 'All' && (wasHeld || isEmpty())) groups.set(name, selection.ids);
      else recall(name, atMs);
    };
    button.ariaLabel = name === 'All' ? words.selectAll() : words.group(name);
    // A long touch ends with no click, so pointers are heard by themselves, and a click only from a key.
    button.addEventListener('pointerdown', ({ timeStamp }) => (pressedMs = timeStamp));
    button.addEventListener('pointerleave', () => (pressedMs = Infinity));
    button.addEventListener('pointerup', ({ timeStamp }) => {
      if (pressedMs <= timeStamp) use(timeStamp, timeStamp - pressedMs >= STORE_MS);
      button.blur();
    });
    button.addEventListener('click', ({ detail, timeStamp }) => detail === 0 && use(timeStamp, false));
    view.onDraw(() => button.classList.toggle('is-empty', isEmpty()), 'overlay');
  }

  view.onDraw(() => {
    strip.hidden = !board.canAct;
    setText(tally, selection.count > 0 ? words.selected(selection.count) : '');
  }, 'overlay');
}
