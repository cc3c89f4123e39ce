// The kit's light and debris, and one shape of the arena's own.
import { addEffects, type Effects as KitEffects, fan } from '@lockstep-arena/client/effects';
import { MathUtils } from 'three';
import type { ArenaView } from './arena-view.ts';

export type Effects = KitEffects<'slash'>;

export function addArenaEffects(view: ArenaView): Effects {
  const { mode, slashArc } = view.settings;
  // The sweep of a blade, brightest at its edge and where it ends.
  const geometry = fan(
    { innerRadius: 0.35, segments: 24, arc: MathUtils.degToRad(mode === 'horde' ? 360 : slashArc) },
    (radius, along) => radius ** 3 * (1 - along * 0.9),
  );
  return addEffects(view, { shapes: { slash: { geometry, look: 'light' } } });
}
