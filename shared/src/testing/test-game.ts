// The tiny game that the kit's tests play, so that they outlive any real one.
import {
  angle,
  choosable,
  defineGame,
  fixed,
  flag,
  fx,
  int,
  oneOf,
  pulse,
  rowId,
  setting,
  table,
  teleports,
} from '../index.ts';
import type { GameFacts } from '../rules/game.ts';

/** Walkers move along a line. A tap is counted, emitted, and drops a crumb that soon fades. */
// The return type is the point of defineGame: it is inferred from the declaration.
export function makeTestGame(facts: Partial<GameFacts> = {}) {
  return defineGame({
    id: 'test',
    seats: 4,
    ...facts,
    input: { move: int(-7, 7), mark: int(0, 255), run: flag, tap: pulse, warp: pulse },
    state: {
      ticks: int(0),
      walkers: table(facts.seats ?? 4, {
        seat: int(0, 31),
        x: fixed,
        facing: angle,
        gait: oneOf('walk', 'run'),
        isAway: flag,
        taps: int(0),
        teleports,
      }),
      crumbs: table(16, { owner: rowId, x: fixed, ticksLeft: int(0, 99) }),
    },
    settings: {
      mode: choosable(setting.oneOf('calm', 'windy')),
      speed: choosable(setting.speed('0.5', 0, 2)),
      /** Makes the rules throw on that tick, for tests of what happens then. */
      throwAtTick: choosable(setting.int(0, 0, 1_000_000)),
      crumbTicks: setting.seconds('0.5', '0.1', '0.5'),
    },
    events: { tapped: { seat: int(0, 31) } },

    step(state, tick) {
      const { walkers, crumbs } = state;
      const { settings } = tick;
      if (tick.number === settings.throwAtTick) throw new Error('a planted fault');
      state.ticks += 1;
      for (const walker of walkers) if (tick.leaves.includes(walker.seat)) walkers.remove(walker);
      for (const seat of tick.joins) walkers.add({ seat, x: tick.random.between(fx(-5), fx(5)) });
      for (const walker of walkers) {
        const input = tick.inputs[walker.seat];
        const wind = settings.mode === 'windy' ? tick.random.between(-99, 99) : 0;
        walker.gait = input.run ? 'run' : 'walk';
        walker.isAway = tick.seats[walker.seat] === 'away';
        walker.x = (walker.x + input.move * settings.speed * (input.run ? 2 : 1) + wind) % fx(1000);
        walker.facing += input.move * 500;
        if (input.warp) {
          walker.x = 0;
          walker.teleports += 1;
        }
        if (input.tap) {
          walker.taps += 1;
          crumbs.add({ owner: walker.id, x: walker.x, ticksLeft: settings.crumbTicks });
          tick.emit('tapped', { seat: walker.seat });
        }
      }
      for (const crumb of crumbs) if (--crumb.ticksLeft === 0) crumbs.remove(crumb);
    },
  });
}

export const testGame = makeTestGame();
