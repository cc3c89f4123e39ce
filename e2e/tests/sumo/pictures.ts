import { toFloat } from '@lockstep-arena/shared';
import type { sumoGame } from '@lockstep-arena/shared/games/sumo/index.ts';
import type { Scene } from '../../pictures/scene.ts';

/** The first player holds the middle. The others stand round it. */
const standOff: Scene<typeof sumoGame> = {
  seats: 8,
  seconds: 3,
  player({ seat, state }) {
    const { x = 0, z = 0, vx = 0, vz = 0 } = state.wrestlers.find((row) => row.seat === seat) ?? {};
    const reach = seat === 0 ? 0 : 2.4 + (seat % 3) * 1.5;
    const toward = (goal: number, place: number, speed: number): number =>
      Math.round(Math.max(-7, Math.min(7, 4 * (goal - toFloat(place + 15 * speed)))));
    return {
      moveX: toward(reach * Math.cos(1.3 * seat), x, vx),
      moveZ: toward(reach * Math.sin(1.3 * seat), z, vz),
    };
  },
};

export default [
  { ...standOff, zoom: 1.3 },
  { ...standOff, docsName: 'sumo' },
];
