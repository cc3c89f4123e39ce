import type { Game } from '@lockstep-arena/shared';
import { element, setText, type View } from '../public.ts';

/** Shows a large line and a small one at the top of the screen, such as a score and a clock. */
export function addHeadline<G extends Game>(
  view: View<G>,
  read: () => { title: string; detail?: string },
): HTMLElement {
  const [large, small] = [element('strong'), element('small')];
  view.onDraw(() => {
    const { title, detail = '' } = read();
    setText(large, title);
    setText(small, detail);
  });
  return view.hud.appendChild(element('div', 'headline', large, small));
}
