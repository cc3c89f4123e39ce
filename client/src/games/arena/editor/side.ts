// The panel beside the board: the selected piece, the problems, and the map's own settings.
import { element, setText } from '@lockstep-arena/client';
import { clamp } from '@lockstep-arena/shared';
import {
  isBlock,
  MAX_HALF_SIZE,
  MIN_HALF_SIZE,
  type Piece,
} from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { filePieceOf } from '../maps/write.ts';
import type { Board } from './board.ts';
import { button, choice, labelled, numberField } from './controls.ts';
import type { Editor } from './editor.ts';
import { FIELDS, typeInto } from './fields.ts';
import { KEY_HELP } from './keys.ts';
import type { Problem } from './problems.ts';
import { turned } from './shapes.ts';

const MOST_PROBLEMS_LISTED = 20;
const SYMMETRY_WORDS = {
  none: 'None',
  mirror: 'Mirror',
  cross: 'Two mirrors',
  half: 'Half turn',
  quarter: 'Quarter turns',
};

export function sidePanel(editor: Editor, board: Board): HTMLElement {
  const keys = KEY_HELP.flatMap(([key, does]) => [element('dt', '', key), element('dd', '', does)]);
  const help = element('details', 'editor-keys', element('summary', '', 'Keys'), element('dl', '', ...keys));
  return element(
    'aside',
    'editor-side',
    mapSection(editor),
    pieceSection(editor),
    problemSection(editor, board),
    help,
  );
}

function mapSection(editor: Editor): HTMLElement {
  const { draft } = editor;
  const resize = (side: number): void => {
    const round = side < 2 * draft.map.halfSize ? Math.floor : Math.ceil;
    const halfSize = clamp(round(side / 2), MIN_HALF_SIZE, MAX_HALF_SIZE);
    draft.change({ halfSize });
    if (2 * halfSize !== side)
      editor.say(`Size is ${2 * halfSize}. It is even, from ${size.min} to ${size.max}.`);
  };
  const size = numberField(2, resize, () => editor.paint());
  const symmetry = choice(SYMMETRY_WORDS, (name) => editor.setSymmetry(name));
  Object.assign(size, { min: 2 * MIN_HALF_SIZE, max: 2 * MAX_HALF_SIZE });
  editor.onPaint(() => {
    size.valueAsNumber = 2 * draft.map.halfSize;
    symmetry.value = draft.symmetry;
  });
  return element('section', 'editor-map', labelled('Symmetry', symmetry), labelled('Size', size));
}

function pieceSection(editor: Editor): HTMLElement {
  const { draft } = editor;
  const change = (edit: (piece: Piece, halfSize: number) => Piece | undefined): void =>
    draft.selected && draft.edit(draft.selected, edit(draft.selected, draft.map.halfSize));
  const fields = FIELDS.map((field) => {
    const input = numberField(
      field.step,
      (value) => typeInto(editor, field, value),
      () => editor.paint(),
    );
    const label = labelled(field.label, input);
    editor.onPaint(() => {
      const value = draft.selected && filePieceOf(draft.selected)[field.key];
      label.hidden = value === undefined;
      input.value = String(value ?? '');
    });
    return label;
  });
  const [title, turn] = [element('h2'), button('Turn', () => change(turned))];
  const root = element(
    'section',
    'editor-piece',
    title,
    ...fields,
    element(
      'div',
      'row',
      turn,
      button('Remove', () => change(() => undefined)),
    ),
  );
  editor.onPaint(() => {
    const { selected } = draft;
    root.hidden = !selected;
    if (!selected) return;
    setText(title, selected.kind === 'ramp' ? `ramp, rising ${selected.rises}` : selected.kind);
    turn.hidden = !isBlock(selected) && selected.kind !== 'pad';
  });
  return root;
}

function problemSection(editor: Editor, board: Board): HTMLElement {
  const [title, list] = [element('h2'), element('ul')];
  const root = element('section', 'editor-problems', title, list);
  let listed: readonly Problem[] | undefined;
  title.ariaLive = 'polite';
  list.ariaLabel = 'Problems';

  function pointTo({ pieces: [piece] = [], cells: [cell] = [] }: Problem): void {
    const { x, z } = piece ?? cell ?? { x: 0, z: 0 };
    editor.tool = 'select';
    editor.cursor = { x, z };
    editor.draft.select(piece);
    board.reveal(editor.cursor);
  }

  editor.onPaint(() => {
    const { problems } = editor;
    if (problems === listed) return;
    listed = problems;
    const { length } = problems;
    root.classList.toggle('is-clear', length === 0);
    setText(title, length === 0 ? 'No problems' : `${length} ${length === 1 ? 'problem' : 'problems'}`);
    const items = problems.slice(0, MOST_PROBLEMS_LISTED).map((problem) =>
      element(
        'li',
        problem.isFatal ? 'is-fatal' : '',
        button(problem.text, () => pointTo(problem)),
      ),
    );
    list.replaceChildren(...items);
  });
  return root;
}
