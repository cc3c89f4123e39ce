import { element, kitWords as words, setText, textOf, type Wording } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import type { Board } from './board.ts';

/** Each row is a name, the way with mouse and keys, and the way by touch. */
export type ControlsList = readonly (readonly Wording[])[];

function usualControls<G extends Game>(board: Board<G>): ControlsList {
  return [
    [words.select, words.selectByMouse, words.selectByTouch],
    [words.sameKind, words.doubleClick, words.doubleTap],
    [words.everyone, () => board.selectAllKey.name, words.all],
    [words.order, words.rightClick, words.tapGround],
    [words.groups, words.groupsByKeys, words.groupsByTouch],
    [words.look, () => words.lookByMouse(board.panKeysName), words.lookByTouch],
    [words.zoom, words.zoomByMouse, words.pinch],
  ];
}

/** A button by the minimap that lists the controls of the device in use, until the next press on the board. */
export function addControlsList<G extends Game>(
  board: Board<G>,
  controls: ControlsList = usualControls(board),
): void {
  const { view, dock } = board;
  const ways = controls.map(() => element('dd'));
  const rows = controls.flatMap(([name], index) => [element('dt', '', textOf(name)), ways[index]]);
  const summary = element('summary', '', words.controls());
  const help = dock.appendChild(element('details', 'strategy-help', summary, element('dl', '', ...rows)));
  view.listen('pointerdown', () => (help.open = false));
  // Or else Space would press it again.
  summary.addEventListener('pointerup', () => summary.blur());
  view.onDraw(() => {
    help.classList.toggle('is-watching', view.seat === undefined);
    if (!help.open) return;
    controls.forEach(([, mouse, touch], index) =>
      setText(ways[index], textOf(view.device === 'touch' ? touch : mouse)),
    );
  }, 'overlay');
}
