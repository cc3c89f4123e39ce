// Hold posts for gold, raise an army, and take the other bases.
import { bot } from './bots/index.ts';
import { sideOf } from './checks.ts';
import { clearTheFallen, marchAndFight } from './combat.ts';
import { declaration, lobby } from './declaration.ts';
import { obey } from './orders.ts';
import { capturePosts, payIncome } from './posts.ts';
import { crumbleBases, judgeRound, startRound } from './rounds.ts';
import { prepare, survey } from './scratch.ts';
import { SEATS } from './tuning.ts';

export const outpostsGame = lobby.game({
  id: 'outposts',
  ...declaration,
  prepare,
  hasFixedPlaces: true,
  fillTo: ({ sides, teams }) => (teams ? SEATS : sides),
  hasPlaceFor: (world, seat) => sideOf(world, seat)?.isOut === false,
  startRound,
  beforeBots: survey,
  bot,

  playRound(world, tick) {
    for (const command of tick.commands) obey(world, command, tick);
    marchAndFight(world, tick);
    capturePosts(world, tick);
    if ((tick.number - world.lobbySince) % tick.ticksPerSecond === 0) {
      payIncome(world);
      crumbleBases(world, tick);
    }
    judgeRound(world, tick);
    clearTheFallen(world, tick);
  },
});

// What a view needs.
export { buildingsLeftFor, type Refusal, sideOf, whyNotBuild, whyNotTrain } from './checks.ts';
export * from './declaration.ts';
export { baseOf, MAP } from './map.ts';
export * from './tuning.ts';
