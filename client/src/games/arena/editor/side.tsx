// The panel beside the board: the map's own settings, the selected piece, and the problems.
import { element, textOf } from '@lockstep-arena/client';
import { clamp } from '@lockstep-arena/shared';
import {
  isBlock,
  MAX_HALF_SIZE,
  MIN_HALF_SIZE,
  type Piece,
} from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { SYMMETRIES } from '@lockstep-arena/shared/games/arena/maps/symmetry.ts';
import { type JSX, render } from 'preact';
import { words as mapWords } from '../maps/words.ts';
import { filePieceOf } from '../maps/write.ts';
import type { Board } from './board.ts';
import type { Editor } from './editor.ts';
import { FIELDS, typeInto } from './fields.ts';
import { KEY_HELP } from './keys.ts';
import type { Problem } from './problems.ts';
import { turned } from './shapes.ts';
import { words } from './words.ts';

const MOST_PROBLEMS_LISTED = 20;

export function sidePanel(editor: Editor, board: Board, preview: HTMLElement | undefined): HTMLElement {
  const root = element('div', 'editor-side');
  let isDue = false;
  const paint = (): void => {
    isDue = false;
    const { selected } = editor.draft;
    render(
      <>
        <MapSection editor={editor} />
        {selected && <PieceSection editor={editor} piece={selected} />}
        <Problems editor={editor} board={board} />
        <details class="editor-keys">
          <summary>{words.keys()}</summary>
          <dl>{KEY_HELP.map(([key, does]) => [<dt>{textOf(key)}</dt>, <dd>{textOf(does)}</dd>])}</dl>
        </details>
      </>,
      root,
    );
  };
  paint();
  if (preview) root.prepend(preview);
  // Afterwards, since a field that is taken away reports its change, which paints again.
  editor.onPaint(() => {
    if (!isDue) queueMicrotask(paint);
    isDue = true;
  });
  return root;
}

interface NumberProps {
  readonly editor: Editor;
  readonly label: string;
  readonly value: number | undefined;
  readonly step: number;
  readonly min?: number;
  readonly max?: number;
  onNumber(value: number): void;
}

/** What is not a number is put back as it was. */
function NumberField({ editor, label, onNumber, ...rest }: NumberProps): JSX.Element {
  return (
    <label>
      {label}
      <input
        {...rest}
        type="number"
        onChange={({ currentTarget: { valueAsNumber } }) =>
          Number.isFinite(valueAsNumber) ? onNumber(valueAsNumber) : editor.paint()
        }
      />
    </label>
  );
}

function MapSection({ editor }: { editor: Editor }): JSX.Element {
  const { draft } = editor;
  const [min, max] = [2 * MIN_HALF_SIZE, 2 * MAX_HALF_SIZE];
  function resize(side: number): void {
    const round = side < 2 * draft.map.halfSize ? Math.floor : Math.ceil;
    const halfSize = clamp(round(side / 2), MIN_HALF_SIZE, MAX_HALF_SIZE);
    draft.change({ halfSize });
    if (2 * halfSize !== side) editor.say(words.sizeIs(2 * halfSize, min, max));
  }
  return (
    <section class="editor-map">
      <label>
        {words.symmetry()}
        <select
          value={draft.symmetry}
          onChange={({ currentTarget }) => editor.setSymmetry(SYMMETRIES[currentTarget.selectedIndex])}
        >
          {SYMMETRIES.map((name) => (
            <option value={name}>{words[`${name}Symmetry`]()}</option>
          ))}
        </select>
      </label>
      <NumberField
        editor={editor}
        label={words.size()}
        value={2 * draft.map.halfSize}
        min={min}
        max={max}
        step={2}
        onNumber={resize}
      />
    </section>
  );
}

function PieceSection({ editor, piece }: { editor: Editor; piece: Piece }): JSX.Element {
  const { draft } = editor;
  const values = filePieceOf(piece);
  return (
    <section class="editor-piece">
      <h2>{piece.kind === 'ramp' ? words.rising(words[piece.rises]()) : mapWords[piece.kind]()}</h2>
      {FIELDS.filter(({ key }) => key in values).map((field) => (
        <NumberField
          key={field.key}
          editor={editor}
          label={words[field.key]()}
          value={values[field.key]}
          step={field.step}
          onNumber={(value) => typeInto(editor, field, value)}
        />
      ))}
      <div class="row">
        {(isBlock(piece) || piece.kind === 'pad') && (
          <button onClick={() => draft.edit(piece, turned(piece, draft.map.halfSize))}>{words.turn()}</button>
        )}
        <button onClick={() => draft.edit(piece, undefined)}>{words.remove()}</button>
      </div>
    </section>
  );
}

function Problems({ editor, board }: { editor: Editor; board: Board }): JSX.Element {
  const { problems } = editor;
  function pointTo({ pieces: [piece] = [], cells: [cell] = [] }: Problem): void {
    const { x, z } = piece ?? cell ?? { x: 0, z: 0 };
    editor.tool = 'select';
    editor.cursor = { x, z };
    editor.draft.select(piece);
    board.reveal(editor.cursor);
  }
  return (
    <section class={problems.length === 0 ? 'editor-problems is-clear' : 'editor-problems'}>
      <h2 aria-live="polite">
        {problems.length === 0 ? words.noProblems() : words.problemCount(problems.length)}
      </h2>
      <ul aria-label={words.problems()}>
        {problems.slice(0, MOST_PROBLEMS_LISTED).map((problem) => (
          <li class={problem.isFatal ? 'is-fatal' : ''}>
            <button onClick={() => pointTo(problem)}>{problem.text}</button>
          </li>
        ))}
      </ul>
    </section>
  );
}
