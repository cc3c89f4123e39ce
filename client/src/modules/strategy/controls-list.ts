import { element, setText } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import type { Board } from './board.ts';

/** Each row is a name, the way with mouse and keys, and the way by touch. */
export const CONTROLS = [
  ['Select', 'Click, or drag a box. Shift adds', 'Tap, or hold and then drag'],
  ['Same kind', 'Double click', 'Double tap'],
  ['Everyone', 'Space', 'All'],
  ['Order', 'Right click', 'Tap the ground'],
  ['Groups', 'Shift+1 stores, 1 recalls', 'Hold 1 to store, tap to recall'],
  ['Look', 'WASD, middle drag or the minimap', 'Drag, or touch the minimap'],
  ['Zoom', 'Wheel, or + and −', 'Pinch'],
];

/** A button by the minimap that lists the controls of the device in use, until the next press on the board. */
export function addControlsList<G extends Game>({ view, dock }: Board<G>, controls: string[][]): void {
  const ways = controls.map(() => element('dd'));
  const rows = controls.flatMap(([name], index) => [element('dt', '', name), ways[index]]);
  const summary = element('summary', '', 'Controls');
  const help = dock.appendChild(element('details', 'strategy-help', summary, element('dl', '', ...rows)));
  view.listen('pointerdown', () => (help.open = false));
  // Or else Space would press it again.
  summary.addEventListener('pointerup', () => summary.blur());
  view.onDraw(() => {
    help.classList.toggle('is-watching', view.seat === undefined);
    controls.forEach(([, mouse, touch], index) =>
      setText(ways[index], view.device === 'touch' ? touch : mouse),
    );
  }, 'overlay');
}
