import type { Scene } from '../../pictures/scene.ts';

export default [{ settings: { mode: 'horde', bots: 8, wave: 20 }, seconds: 7, zoom: 1.7 }] satisfies Scene[];
