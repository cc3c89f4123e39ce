import type { Scene } from '../../pictures/scene.ts';

const kickOff: Scene = { settings: { teamSize: 3 }, seconds: 3 };

export default [
  { ...kickOff, zoom: 1.4 },
  { ...kickOff, docsName: 'crateball' },
] satisfies Scene[];
