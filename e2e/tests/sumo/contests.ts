import { BOT_SKILLS, type sumoGame } from '@lockstep-arena/shared/games/sumo/index.ts';
import type { Contest } from '@lockstep-arena/shared/testing';

const firstToTheLimit: Contest<typeof sumoGame> = {
  duelSettings: { bots: 2 },
  sidesOf: ({ wrestlers }) => [...wrestlers].map(({ seat }) => seat),
  setLevel({ wrestlers }, side, level) {
    for (const wrestler of wrestlers) if (wrestler.seat === side) Object.assign(wrestler, BOT_SKILLS[level]);
  },
  endOf({ wrestlers, winner }) {
    const wrestler = wrestlers.get(winner);
    return wrestler && { winner: wrestler.seat, reason: 'score' };
  },
};

export default [firstToTheLimit];
