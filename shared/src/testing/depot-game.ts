// A tiny game with texts, and with arrays in its rows.
import { array, defineGame, fixed, int, ONE, oneOf, table, text } from '../index.ts';

export const depotGame = defineGame({
  id: 'depot',
  seats: 4,
  input: { move: int(-1, 1) },
  state: {
    motto: text(6),
    porters: table(4, {
      seat: int(0, 3),
      sign: text(6),
      bag: array(3, oneOf('none', 'ore')),
      trail: array(2, fixed),
      x: fixed,
    }),
  },
  commands: { write: { words: text(6) }, dig: { slot: int(0, 2) } },
  events: { wrote: { sign: text(6) } },
  step(state, tick) {
    for (const seat of tick.joins) state.porters.add({ seat });
    for (const porter of state.porters) {
      porter.trail[0] = porter.x;
      porter.x += tick.inputs[porter.seat].move * ONE;
      for (const command of tick.commands.filter(({ seat }) => seat === porter.seat)) {
        if (command.type === 'dig') porter.bag[command.slot] = 'ore';
        if (command.type !== 'write') continue;
        state.motto = porter.sign = command.words;
        tick.emit('wrote', porter);
      }
    }
    for (const porter of state.porters) if (tick.leaves.includes(porter.seat)) state.porters.remove(porter);
  },
});
