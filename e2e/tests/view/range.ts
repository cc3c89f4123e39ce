// A shooting range, made to try the View. Its shots have a `seat` too, and are declared before its players.
import { angle, defineGame, fixed, flag, fx, int, pulse, table } from '@lockstep-arena/shared';

export const range = defineGame({
  id: 'range',
  seats: 2,
  input: { moveX: int(-1, 1), aim: angle, pitch: angle, fire: pulse, crouch: flag },
  state: {
    fired: int(0),
    shots: table(50, { seat: int(0, 1), x: fixed, z: fixed }),
    gunners: table(2, {
      seat: int(0, 1),
      x: fixed,
      z: fixed,
      aim: angle,
      pitch: angle,
      moveX: int(-1, 1),
      crouch: flag,
    }),
    targets: table(10, { x: fixed, z: fixed }),
  },
  commands: { raise: { x: fixed } },
  events: { shot: { x: fixed, z: fixed } },
  setup(state) {
    for (const x of [-6, 0, 6]) state.targets.add({ x: fx(x), z: fx(-4) });
  },
  step(state, tick) {
    for (const { x } of tick.commands) state.targets.add({ x });
    for (const seat of tick.joins) state.gunners.add({ seat, x: fx(5), z: fx(2) });
    for (const gunner of state.gunners) {
      const { moveX, aim, pitch, crouch, fire } = tick.inputs[gunner.seat];
      Object.assign(gunner, { moveX, aim, pitch, crouch });
      // A shot stays until a crouch, so that no slow draw can miss it.
      if (crouch) for (const shot of state.shots) state.shots.remove(shot);
      if (!fire) continue;
      state.fired += 1;
      tick.emit('shot', gunner);
      state.shots.add({ seat: gunner.seat, x: fx(-5), z: fx(-2) });
    }
  },
});
