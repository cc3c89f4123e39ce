import { array, choosable, defineGame, int, setting, table, text } from '../index.ts';

/** A world that lasts. Each person has a tent, and it throws if it sees anyone in two seats. */
export const campGame = defineGame({
  id: 'camp',
  seats: 3,
  framesPerSecond: 30,
  ticksPerFrame: 1,
  lasts: true,
  input: { step: int(-1, 1) },
  state: {
    tents: table(50, { person: int(0), logs: int(0), sign: text(20), x: int() }),
    leaves: int(0),
    ground: array(100_000, int(0, 255)),
  },
  settings: { isRough: choosable(setting.flag(false)) },
  commands: { chop: {}, write: { words: text(20) } },

  setup({ ground }, { settings, random }) {
    if (settings.isRough)
      for (let index = 0; index < ground.length; index++) ground[index] = random.between(0, 255);
  },

  step(state, tick) {
    const tentOf = (seat: number): { x: number; logs: number; sign: string } | undefined =>
      state.tents.find(({ person }) => person === tick.personOf(seat));
    const seated = tick.seats.flatMap((_, seat) => tick.personOf(seat) || []);
    if (new Set(seated).size < seated.length) throw new Error('Someone has two seats.');
    state.leaves += tick.leaves.length;
    for (const seat of tick.joins) if (!tentOf(seat)) state.tents.add({ person: tick.personOf(seat) });
    tick.inputs.forEach(({ step }, seat) => {
      const tent = tentOf(seat);
      if (tent) tent.x += step;
    });
    for (const command of tick.commands) {
      const tent = tentOf(command.seat)!;
      if (command.type === 'write') tent.sign = command.words;
      else tent.logs += 1;
    }
  },
});
