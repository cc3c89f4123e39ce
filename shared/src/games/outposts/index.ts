// Hold posts for gold, raise an army, and take the other bases.
import { defineGame } from '@lockstep-arena/shared';
import { botOrders } from './bots.ts';
import { clearTheFallen, marchAndFight } from './combat.ts';
import { declaration, lobby } from './declaration.ts';
import { obey } from './orders.ts';
import { capturePosts, payIncome } from './posts.ts';
import { crumbleBases, judgeRound, openRound, takeSeats } from './rounds.ts';
import { prepare } from './scratch.ts';
import { SEATS } from './tuning.ts';

export const outpostsGame = defineGame({
  id: 'outposts',
  seats: SEATS,
  ...declaration,
  prepare,
  settingsFrom: lobby.settingsFrom,
  room: lobby.room,
  backend: { results: ['result'] },

  setup(world, tick) {
    lobby.setup(world, tick);
    openRound(world, tick);
  },

  step(world, roomTick) {
    const hasSide = (seat: number): boolean =>
      !!world.sides.find((side) => side.seat === seat && !side.isOut);
    const tick = lobby.step(world, roomTick, hasSide);
    if (tick.startsRound) openRound(world, tick);
    if (world.lobbyPhase !== 'playing') return;
    takeSeats(world, tick);
    for (const command of tick.commands) obey(world, command, tick);
    marchAndFight(world, tick);
    capturePosts(world, tick);
    const tickOfSecond = (tick.number - world.lobbySince) % tick.ticksPerSecond;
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
