import { SHIPPED_MAPS } from '@lockstep-arena/shared/games/arena/maps/shipped.ts';
import { patrol } from '@lockstep-arena/shared/games/arena/test-patrol.ts';
import { describe, expect, it } from 'vitest';
import { IS_SOAK } from '../../support/soak.ts';

const MAPS = Object.keys(SHIPPED_MAPS);
const SEEDS = Array.from({ length: IS_SOAK ? 100 : 20 }, (_, index) => index + 1);

describe.each(SEEDS)('with seed %i, nobody is stuck, out of bounds or inside a wall', (seed) => {
  const bots = String(2 + (seed % 7));
  const map = MAPS[Math.floor(seed / 4) % MAPS.length];

  it(`in a deathmatch of ${bots} bots on the ${map}`, () => {
    expect(patrol(seed, 90, { map, bots, roundTime: '60' }).eventsOf('killed').length).toBeGreaterThan(0);
  });

  it(`in a horde against ${bots} bots on the ${map}`, () => {
    const isFull = seed % 20 === 0;
    const scene = patrol(seed, isFull ? 20 : 45, {
      map,
      mode: 'horde',
      bots,
      wave: String(isFull ? 20 : 1 + (seed % 4)),
    });
    expect(scene.eventsOf(isFull ? 'blast' : 'waveCleared').length).toBeGreaterThan(0);
  });
});
