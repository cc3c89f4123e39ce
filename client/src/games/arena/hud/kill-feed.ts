import { element } from '@lockstep-arena/client';
import type { ArenaView } from '../arena-view.ts';
import { cssColorOf } from '../colors.ts';

const MAX_LINES = 4;
const VERBS = { blaster: ' shot ', slash: ' slashed ', monster: ' brought down ' };

/** Lines fade by CSS, and make room for newer ones. */
export function addKillFeed(view: ArenaView): void {
  const feed = view.hud.appendChild(element('ul', 'arena-feed'));

  function nameOf(id: number, otherwise: string): HTMLElement {
    const fighter = view.state.fighters.get(id);
    const name = element('bdi', '', fighter ? view.nameOf(fighter.seat) : otherwise);
    if (fighter) name.style.color = cssColorOf(view, fighter);
    return name;
  }

  view.on('killed', ({ attacker, victim, weapon }) => {
    const killer = nameOf(attacker, weapon === 'monster' ? 'The horde' : 'Someone');
    feed.prepend(element('li', '', killer, VERBS[weapon], nameOf(victim, 'someone')));
    feed.children[MAX_LINES]?.remove();
  });
}
