import type { Scene } from '../../pictures/scene.ts';

const kickOff: Scene = {
  settings: { teamSize: 3 },
  seconds: 3,
  arrange: (page) => page.locator('.hud-banner').waitFor({ state: 'hidden' }),
};

export default [
  { ...kickOff, zoom: 1.7 },
  { ...kickOff, docsName: 'crateball' },
] satisfies Scene[];
