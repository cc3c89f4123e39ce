// Short matches that bring the sync test to what twenty seconds of random play would miss.
import { lobbyScene } from '@lockstep-arena/shared/lobby';
import { defineTestPlan } from '@lockstep-arena/shared/testing';
import { baseOf, lobby, MAP, outpostsGame, UNIT_KINDS } from './index.ts';

export default defineTestPlan(outpostsGame, {
  // Sends its army to the middle, and later from post to post. Random play does the rest.
  player({ seat, frame, state, random, send }) {
    if (frame % 30 !== 2) return undefined;
    const units = [...state.units].filter((unit) => unit.seat === seat).map(({ id }) => id);
    const { x, z } = frame < 300 ? { x: 0, z: 0 } : random.pick([...state.posts]);
    send('march', { units, x, z });
    send('train', { kind: random.pick(UNIT_KINDS) });
    return {};
  },
  scenes: [
    // One of everything, and each refusal. Then the bases crumble at once.
    {
      settings: { armies: 0, gold: 300, unitLimit: 15, suddenDeath: 1, crumble: 10_000, sides: 2 },
      script(match) {
        match.join(0, 1);
        for (const seat of [0, 1]) {
          const home = MAP.cellAt(baseOf(seat).x, baseOf(seat).z);
          for (const kind of [...UNIT_KINDS, 'pike'] as const) match.command(seat, 'train', { kind });
          for (const cell of [home, home + 2, home - 2, MAP.cellCount >> 2])
            match.command(seat, 'build', { kind: 'tower', cell });
          match.command(seat, 'build', { kind: 'wall', cell: home + 3 });
        }
        match.run();
      },
      seconds: 2,
    },
    // More goals at once than paths are found for in a tick.
    {
      script(match) {
        match.join(0, 1, 2, 3).run();
        for (const { id, seat } of match.state.units)
          match.command(seat, 'march', { units: [id], ...MAP.centreOf(7 * id) });
        match.run();
      },
      seconds: 1,
    },
    lobbyScene(lobby, { settings: { armies: 60 }, seconds: 1 }),
  ],
});
