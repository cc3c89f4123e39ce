// Hold posts for gold, raise an army, and take the other bases.
import { defineGame } from '@lockstep-arena/shared';
import { declaration } from './declaration.ts';
import { baseOf, firstRallyOf, MAP, POST_CELLS, ROCKS } from './map.ts';
import { BUILDINGS, NOBODY, SEATS, UNIT_RADIUS, UNITS } from './tuning.ts';

export const outpostsGame = defineGame({
  id: 'outposts',
  seats: SEATS,
  ...declaration,
  setup(world, { settings }) {
    world.winner = NOBODY;
    for (const cell of ROCKS) world.tiles[cell] = 'rock';
    for (const cell of POST_CELLS) world.posts.add({ ...MAP.centreOf(cell), seat: NOBODY, claimant: NOBODY });
    for (let seat = 0; seat < settings.sides; seat++) {
      world.sides.add({ seat, team: seat, gold: settings.gold });
      world.buildings.add({ ...baseOf(seat), seat, kind: 'base', health: BUILDINGS.base.health });
      world.units.add({ ...firstRallyOf(seat), seat, radius: UNIT_RADIUS, health: UNITS.pike.health });
    }
  },
  step() {},
});

// What a view needs.
export { type Refusal, whyNotBuild, whyNotTrain } from './checks.ts';
export * from './declaration.ts';
export { baseOf, MAP } from './map.ts';
export * from './tuning.ts';
