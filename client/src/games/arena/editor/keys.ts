import { clamp } from '@lockstep-arena/shared';
import type { Piece } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { unitsOf } from '../maps/write.ts';
import type { Board } from './board.ts';
import type { Editor } from './editor.ts';
import { shifted, stretched, turned, withHeights } from './shapes.ts';
import { TOOLS } from './tools.ts';
import { words } from './words.ts';

const ARROWS: Readonly<Record<string, [dx: number, dz: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const HEIGHT_STEP = 0.5;
export const ZOOM_STEP = 1.4;

export const KEY_HELP = [
  [words.arrows, words.arrowsDo],
  ['Enter', words.enterDoes],
  [words.shiftArrows, words.shiftArrowsDo],
  ['R', words.turnsIt],
  ['Q, E', words.lowerAndRaise],
  ['Delete', words.removesIt],
  ['Ctrl+Z, Ctrl+Y', words.undoAndRedo],
  ['+, −', words.zoomKeysDo],
];

/** Wherever the focus is: it falls to the body when a dialog's text is clicked. */
function isDialogOpen(): boolean {
  return document.querySelector('dialog[open]') !== null;
}

/** A field or a dialog keeps its keys, and a shortcut of the browser's is left to it. */
export function isPlainKey({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return !(ctrlKey || metaKey || altKey || target instanceof HTMLInputElement || isDialogOpen());
}

export function isUndoKey({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
  return (ctrlKey || metaKey) && !shiftKey && key.toLowerCase() === 'z';
}

/** Returns whether the key meant something. */
export function obeyKey(editor: Editor, board: Board, event: KeyboardEvent): boolean {
  const action = actionOf(editor, board, event);
  action?.();
  return action !== undefined;
}

function actionOf(editor: Editor, board: Board, event: KeyboardEvent): (() => void) | undefined {
  const { draft } = editor;
  const { selected, map } = draft;
  const { halfSize } = map;
  const { code, shiftKey, target } = event;
  const key = event.key.toLowerCase();
  if (
    (event.ctrlKey || event.metaKey) &&
    (key === 'z' || key === 'y') &&
    !(target instanceof Element && target.matches('input[type=text]')) &&
    !isDialogOpen()
  )
    return () => (isUndoKey(event) ? editor.undo() : draft.redo());
  if (!isPlainKey(event) || target instanceof HTMLSelectElement) return undefined;

  const change = (edit: (piece: Piece) => Piece | undefined): (() => void) | undefined =>
    selected && (() => draft.edit(selected, edit(selected)));
  const cursor = editor.cursor ?? selected ?? { x: 0, z: 0 };
  const tool = TOOLS.find(({ shortcut }) => code === `Digit${shortcut}` || key === shortcut.toLowerCase());
  if (tool) return () => editor.setTool(tool.name);
  if (code in ARROWS) {
    const [dx, dz] = ARROWS[code];
    if (shiftKey && selected)
      return change((piece) => stretched(piece, piece, { x: piece.toX + dx, z: piece.toZ + dz }, halfSize));
    return () => {
      const [x, z] = [cursor.x + dx, cursor.z + dz].map((at) => clamp(at, -halfSize, halfSize));
      editor.cursor = { x, z };
      change((piece) => shifted(piece, dx, dz, halfSize))?.();
      board.root.focus();
      board.reveal(editor.cursor);
    };
  }
  switch (key) {
    case 'enter':
    case ' ':
      if (target !== board.root && target !== document.body) return undefined;
      return () => {
        editor.cursor = cursor;
        if (selected) draft.select(undefined);
        else editor.useToolAt(cursor, 1);
      };
    case 'escape':
      return () => (selected ? draft.select(undefined) : editor.setTool('select'));
    case 'delete':
    case 'backspace':
      return change(() => undefined);
    case 'r':
      return change((piece) => turned(piece, halfSize));
    case 'q':
    case 'e':
      return change((piece) =>
        withHeights(piece, unitsOf(piece.height) + (key === 'e' ? HEIGHT_STEP : -HEIGHT_STEP)),
      );
    case '+':
    case '=':
    case '-':
      return () => board.zoomBy(key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP, editor.cursor);
    default:
      return undefined;
  }
}
