// The followed fighter's health and cooldowns.
import { element, setText } from '@lockstep-arena/client';
import { upgraded } from '@lockstep-arena/shared/games/arena/index.ts';
import type { ArenaView } from '../arena-view.ts';
import { words } from '../words.ts';

const LOW_HEALTH = 0.3;

interface Meter {
  readonly root: HTMLElement;
  readonly label: HTMLElement;
  fill(share: number): void;
}

function meter(name: 'health' | 'dash' | 'slash' | 'power'): Meter {
  const bar = element('div');
  const label = element('span', '', name === 'health' ? '' : words[name]());
  const root = element('div', `arena-meter is-${name}`, bar, label);
  let shown = -1;
  return {
    root,
    label,
    fill(share) {
      if (share === shown) return;
      shown = share;
      bar.style.scale = `${share} 1`;
      root.classList.toggle('is-full', share >= 1);
    },
  };
}

export function addVitals(view: ArenaView, panel: HTMLElement): void {
  const { settings } = view;
  const [health, dash, slash, power] = (['health', 'dash', 'slash', 'power'] as const).map(meter);
  const vitals = element('div', 'arena-vitals', health.root, dash.root, slash.root, power.root);
  const vignette = element('div', 'arena-vignette');
  panel.append(vignette, vitals);

  view.onDraw(() => {
    const fighter = view.followed('fighters');
    vitals.toggleAttribute('hidden', !fighter);
    if (!fighter) return;
    setText(health.label, fighter.health);
    health.fill(fighter.health / settings.maxHealth);
    health.root.classList.toggle('is-low', fighter.health <= settings.maxHealth * LOW_HEALTH);
    dash.fill(1 - fighter.dashCooldown / (upgraded(settings.dashCooldown, fighter, 'agile') || 1));
    slash.fill(1 - fighter.slashCooldown / (settings.slashCooldown || 1));
    power.fill(fighter.powerTicks / settings.powerTicks);
    power.root.toggleAttribute('hidden', fighter.powerTicks === 0);
  });
  view.on('hurt', ({ victim }) => {
    const isAffordable = view.quality !== 'low' && !view.prefersReducedMotion;
    if (isAffordable && victim === view.followed('fighters')?.id) vignette.animate({ opacity: [1, 0] }, 450);
  });
}
