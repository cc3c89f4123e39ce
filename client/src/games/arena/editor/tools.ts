import { element } from '@lockstep-arena/client';
import { mapOfFile } from '@lockstep-arena/shared/games/arena/maps/file.ts';
import { isBlock } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { drawPiece, svg } from '../maps/plan.ts';
import { words as mapWords } from '../maps/words.ts';
import { button } from './controls.ts';
import type { Editor, Tool } from './editor.ts';
import { words } from './words.ts';

export const TOOLS: readonly { name: Tool; shortcut: string }[] = [
  { name: 'select', shortcut: 'V' },
  { name: 'platform', shortcut: '1' },
  { name: 'ramp', shortcut: '2' },
  { name: 'cover', shortcut: '3' },
  { name: 'pad', shortcut: '4' },
  { name: 'spawn', shortcut: '5' },
  { name: 'camp', shortcut: '6' },
  { name: 'health', shortcut: '7' },
  { name: 'power', shortcut: '8' },
  { name: 'nova', shortcut: '9' },
  { name: 'erase', shortcut: 'X' },
];

const SIGNS = {
  select: 'M-.6-1 .8 .2 .1 .3 .45 1 .15 1.1-.2 .45-.6 .9z',
  erase: 'M-.7-.7 .7 .7M.7-.7-.7 .7',
};

/** A piece's icon is the piece itself. */
function iconOf(kind: Tool): SVGElement {
  const icon = (reach: number, shape: SVGElement): SVGElement =>
    svg(
      'svg',
      {
        class: 'arena-plan',
        viewBox: `${-reach} ${-reach} ${2 * reach} ${2 * reach}`,
        'aria-hidden': 'true',
      },
      shape,
    );
  if (kind === 'select' || kind === 'erase') return icon(1.3, svg('path', { class: 'sign', d: SIGNS[kind] }));
  const depth = kind === 'cover' ? 2 : 4;
  const sample = isBlock({ kind })
    ? { kind, x: -2, z: -depth / 2, width: 4, depth, height: 2 }
    : { kind, x: 0, z: 0 };
  const [piece] = mapOfFile({ name: '', halfSize: 0, pieces: [sample] }).pieces;
  return icon(isBlock(piece) ? 2.6 : 1.25, drawPiece(piece));
}

export function toolRail(editor: Editor): HTMLElement {
  const buttons = TOOLS.map(({ name, shortcut }) => {
    const made = button(iconOf(name), () => editor.setTool(name));
    const key = element('kbd', '', shortcut);
    key.ariaHidden = 'true';
    made.ariaKeyShortcuts = shortcut;
    made.append(
      element('span', '', name === 'select' || name === 'erase' ? words[name]() : mapWords[name]()),
      key,
    );
    editor.onPaint(() => (made.ariaPressed = String(editor.tool === name)));
    return made;
  });
  const rail = element('nav', 'editor-tools', ...buttons);
  rail.ariaLabel = words.tools();
  return rail;
}
