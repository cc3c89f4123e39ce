import { addFeed } from '@lockstep-arena/client';
import type { ArenaView } from '../arena-view.ts';
import { cssColorOf } from '../colors.ts';
import { words } from '../words.ts';

const LINES = { blaster: words.shot, slash: words.slashed, monster: words.broughtDown };

export function addKillFeed(view: ArenaView): void {
  const tell = addFeed(view);

  function named(id: number): { seat: number; color: string } | undefined {
    const fighter = view.state.fighters.get(id);
    return fighter && { seat: fighter.seat, color: cssColorOf(view, fighter) };
  }

  view.on('killed', ({ attacker, victim, weapon }) => {
    const killer = named(attacker) ?? (weapon === 'monster' ? words.theHorde() : words.someKiller());
    tell(...LINES[weapon](killer, named(victim) ?? words.someVictim()));
  });
}
