import type { outpostsGame } from '@lockstep-arena/shared/games/outposts/index.ts';
import type { Scene } from '../../pictures/scene.ts';

/** Three armies meet at the outpost in the middle. */
const battle: Scene<typeof outpostsGame> = {
  settings: { armies: 480 },
  seats: 4,
  seconds: 14,
  player({ seat, frame, state, send }) {
    const units = [...state.units].filter((unit) => unit.seat === seat).map(({ id }) => id);
    if (frame === 2) send('march', { units, x: 0, z: 0 });
    return {};
  },
  // They fight a little south of it.
  async arrange(page) {
    const minimap = page.locator('.minimap');
    const { width = 0, height = 0 } = (await minimap.boundingBox()) ?? {};
    await minimap.click({ position: { x: 0.49 * width, y: 0.545 * height } });
  },
  zoom: 1.4,
};

export default [battle];
