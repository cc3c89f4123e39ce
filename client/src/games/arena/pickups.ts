// Pickups and jump pads: the places worth running to.
import { addCrowd } from '@lockstep-arena/client';
import { toFloat } from '@lockstep-arena/shared';
import { PAD_RADIUS, type Pickup } from '@lockstep-arena/shared/games/arena/index.ts';
import { Vector3 } from 'three';
import type { ArenaView, Ground } from './arena-view.ts';
import type { Effects } from './effects.ts';
import { geometryOf, glowing, type ModelPart, part, solidMaterial } from './models/parts.ts';
import { PALETTE } from './palette.ts';

const { health, power, nova, white } = PALETTE;
const PAD_RINGS = 3;

/** They differ in shape as well as in colour. */
const MODELS: Record<Pickup['kind'], ModelPart[]> = {
  health: [
    part('box', glowing(health), [0, 0, 0], [0.3, 0.36, 1.1]),
    part('box', glowing(health), [0, 0, 0], [0.31, 1.1, 0.36]),
  ],
  power: [
    part('gem', glowing(power), [0, 0.3, 0.13], [0.4, 1.3, 0.6], [-0.5, 0, 0]),
    part('gem', glowing(power), [0, -0.3, -0.13], [0.4, 1.3, 0.6], [-0.5, 0, 0]),
  ],
  nova: [
    part('ball', glowing(nova), [0, 0, 0], [0.7, 0.7, 0.7]),
    part('hoop', white, [0, 0, 0], [1.4, 0.8, 1.4], [0.4, 0, -0.6]),
  ],
};

export function addPickups(view: ArenaView, effects: Effects): void {
  const material = solidMaterial();
  const crowds = new Map(
    Object.entries(MODELS).map(([kind, parts]) => [
      kind,
      addCrowd(view, geometryOf(parts), material, view.state.pickups.capacity),
    ]),
  );
  view.onDraw(() => {
    const bob = 1.2 + Math.sin(view.tick * 0.1) * 0.15;
    const sway = Math.PI / 2 + Math.sin(view.tick * 0.07) * 0.6;
    view.rows('pickups').forEach((pickup) => {
      const color = PALETTE[pickup.kind];
      const crowd = crowds.get(pickup.kind);
      effects.show('ring', pickup, 1, color);
      if (pickup.waitTicks > 0 || !crowd) {
        effects.show('disc', pickup, 1 - pickup.waitTicks / view.settings.pickupWaitTicks, color);
        return;
      }
      const { next } = crowd;
      crowd.moveTo(pickup);
      next.y += bob;
      // It sways, tipped back toward the camera, so that its shape always shows.
      next.facing = sway;
      next.lean = -0.7;
      effects.show('glow', next, 1.7, color, 0.2);
      crowd.add();
    });
  });
}

/** Rings rise from each pad, and drift the way it throws. */
export function addPadRings(view: ArenaView, ground: Ground, effects: Effects): void {
  const place = new Vector3();
  const rings = view.settings.pads.flatMap(({ x, z, toX, toZ }) => {
    const foot = new Vector3(x, ground(x, z) + 0.1, z);
    const way = new Vector3(toX - x, 0, toZ - z).normalize();
    return Array.from({ length: PAD_RINGS }, (_, ring) => ({ foot, way, phase: ring / PAD_RINGS }));
  });
  const radius = toFloat(PAD_RADIUS);
  let cycles = 0;

  function show({ foot, way, phase }: (typeof rings)[number]): void {
    const risen = (cycles + phase) % 1;
    place.copy(foot).addScaledVector(way, risen * risen);
    place.y += risen * 1.8;
    effects.show('wave', place, radius * (0.9 - risen * 0.4), PALETTE.pad, 1 - risen);
  }

  view.onDraw(() => {
    cycles = view.tick * 0.025;
    rings.forEach(show);
  });
}
