import { array, choosable, defineGame, flag, int, pulse, setting } from '../index.ts';

/** Does on command all that a lobby and a round would. Even seats are one team, and odd seats the other. */
export const clubGame = defineGame({
  id: 'club',
  seats: 4,
  framesPerSecond: 30,
  ticksPerFrame: 1,
  input: { tap: pulse },
  state: { isLocked: flag, isRemoved: array(4, flag), isRough: flag, endsAt: int(0), winner: int(0, 3) },
  settings: { mode: choosable(setting.oneOf('calm', 'rough')) },
  commands: {
    lock: { isLocked: flag },
    remove: { target: int(0, 3) },
    roughen: {},
    wave: {},
    win: { inTicks: int(0, 999) },
  },
  events: { won: { winnerSeats: int(0, 15) }, waved: { seat: int(0, 3) }, left: {} },
  backend: { results: ['won'], events: ['waved'] },
  settingsFrom: ({ isRough }): Record<string, string> => (isRough ? { mode: 'rough' } : {}),
  room: ({ isLocked, isRemoved }) => ({
    isLocked,
    removedSeats: [0, 1, 2, 3].filter((seat) => isRemoved[seat]),
    teams: [0, 1, 0, 1],
  }),

  step(state, tick) {
    for (const seat of tick.leaves) {
      state.isRemoved[seat] = false;
      tick.emit('left', {});
    }
    for (const command of tick.commands) {
      if (command.type === 'lock') state.isLocked = command.isLocked;
      if (command.type === 'remove') state.isRemoved[command.target] = true;
      if (command.type === 'roughen') state.isRough = true;
      if (command.type === 'wave') tick.emit('waved', { seat: command.seat });
      if (command.type !== 'win') continue;
      state.endsAt = tick.number + command.inTicks;
      state.winner = command.seat;
    }
    if (tick.number === state.endsAt) tick.emit('won', { winnerSeats: 1 << state.winner });
  },
});
