import { element, type View } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import type { Spot } from './spot.ts';

/** As long as the fade in strategy.css. */
const FADE_MS = 600;

interface Mark {
  readonly spot: Spot;
  readonly shown: HTMLElement;
  readonly command: object | undefined;
  fadesAtMs?: number;
}

/** Returns a function that marks a spot for the command that was just sent. */
export function addOrderMarks<G extends Game>(view: View<G>): (spot: Spot) => void {
  const marks = new Set<Mark>();

  view.onDraw(() => {
    if (marks.size === 0) return;
    const pending: readonly unknown[] = view.pendingCommands;
    for (const mark of marks) {
      const { spot, shown, command } = mark;
      const at = view.toScreen(spot);
      const isPending = pending.includes(command);
      if (!isPending) mark.fadesAtMs ??= view.nowMs;
      shown.hidden = !at;
      shown.style.translate = at ? `${at.x}px ${at.y}px` : '';
      shown.classList.toggle('is-pending', isPending);
      if (view.nowMs - (mark.fadesAtMs ?? Infinity) < FADE_MS) continue;
      shown.remove();
      marks.delete(mark);
    }
  }, 'overlay');

  return ({ x, z }) => {
    const shown = Object.assign(element('div', 'order-mark is-pending'), { hidden: true });
    view.hud.prepend(shown);
    marks.add({ spot: { x, z }, shown, command: view.pendingCommands.at(-1) });
  };
}
