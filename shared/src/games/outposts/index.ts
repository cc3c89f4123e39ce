// Hold posts for gold, raise an army, and take the other bases.
import { defineGame } from '@lockstep-arena/shared';
import { botOrders } from './bots.ts';
import { clearTheFallen, marchAndFight } from './combat.ts';
import { declaration } from './declaration.ts';
import { obey } from './orders.ts';
import { capturePosts, payIncome } from './posts.ts';
import { crumbleBases, isTimeForRematch, judgeRound, openRound } from './rounds.ts';
import { prepare } from './scratch.ts';
import { NOBODY, SEATS } from './tuning.ts';

export const outpostsGame = defineGame({
  id: 'outposts',
  seats: SEATS,
  ...declaration,
  prepare,
  setup: openRound,

  step(world, tick) {
    for (const command of tick.commands) obey(world, command, tick);
    if (isTimeForRematch(world, tick)) return openRound(world, tick);
    if (world.winner !== NOBODY) return;
    for (const side of world.sides) {
      side.isBot = tick.seats[side.seat] !== 'present';
      tick.scratch.teams[side.seat] = side.team;
    }
    marchAndFight(world, tick);
    capturePosts(world, tick);
    const tickOfSecond = (tick.number - world.since) % tick.ticksPerSecond;
    if (tickOfSecond === 0) {
      payIncome(world);
      crumbleBases(world, tick);
    }
    // Each bot thinks once a second, on a tick of its own.
    for (const side of world.sides)
      if (side.isBot && !side.isOut && side.seat + 1 === tickOfSecond)
        for (const order of botOrders(world, side, tick)) obey(world, order, tick);
    judgeRound(world, tick);
    clearTheFallen(world, tick);
  },
});

// What a view needs.
export { type Refusal, whyNotBuild, whyNotTrain } from './checks.ts';
export * from './declaration.ts';
export { baseOf, MAP } from './map.ts';
export * from './tuning.ts';
