import { int, pulse, setting } from '@lockstep-arena/shared';
import { defineLobby } from './lobby.ts';

const raceLobby = defineLobby({
  seats: 4,
  input: { tap: pulse },
  settings: { hasTeams: setting.flag(false) },
  teams: ['Red', 'Blue'],
  hasTeams: ({ hasTeams }) => hasTeams,
});

/** The least game with rounds. Points are scored on command, and `whistle` ends the round for whoever has most. */
export const raceGame = raceLobby.game({
  id: 'race',
  framesPerSecond: 30,
  ticksPerFrame: 1,
  state: {},
  commands: { score: { points: int(0, 99) }, whistle: {} },
  playerFigures: { points: int(0) },
  reasons: ['whistle'],
  startRound() {},
  bot() {},
  playRound(_state, tick) {
    for (const command of tick.commands) {
      if (command.type === 'whistle') tick.finish({ player: tick.leaderBy('points'), reason: 'whistle' });
      if (command.type !== 'score') continue;
      for (const { seat, figures } of tick.players)
        if (seat === command.seat) figures.points += command.points;
    }
  },
});

export const lastingRaceGame = raceLobby.game({
  id: 'long-race',
  lasts: true,
  state: {},
  startRound() {},
  playRound() {},
});
