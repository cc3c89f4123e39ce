import { followCamera, offerShoulderView, predict } from '@lockstep-arena/client';
import { toFloat } from '@lockstep-arena/shared';
import { fighterPrediction, GUN_HEIGHT, Terrain } from '@lockstep-arena/shared/games/arena/index.ts';
import { type ArenaView, CAMERA_PITCH_DEGREES } from './arena-view.ts';
import { addArenaEffects } from './effects.ts';
import { addFighters } from './fighters.ts';
import { addHud } from './hud/index.ts';
import type { DownloadPicker } from './hud/map-row.ts';
import { addMonsters } from './monsters.ts';
import { addPadRings, addPickups } from './pickups.ts';
import { reactToBlows, reactToMoves, reactToRounds } from './reactions.ts';
import { addScenery, groundOf } from './scenery.ts';
import { addShots } from './shots.ts';

export function createArenaView(view: ArenaView, downloadPicker: DownloadPicker): void {
  const isHorde = view.settings.mode === 'horde';
  const terrain = new Terrain(view.settings);
  const ground = groundOf(terrain);
  const predicted = predict(view, 'fighters', fighterPrediction(view.settings, terrain));
  const camera = followCamera(view, 'fighters', {
    distance: isHorde ? 35 : 31,
    pitchDegrees: CAMERA_PITCH_DEGREES,
    focusHeight: toFloat(GUN_HEIGHT),
  });
  const effects = addArenaEffects(view);
  const scenery = addScenery(view, ground);
  offerShoulderView(view, async () => (await import('./shoulder-view.ts')).addShoulderView(view, scenery));
  addPadRings(view, ground, effects);
  addPickups(view, effects);
  addFighters(view, ground, effects, predicted);
  addShots(view, ground, effects, predicted);
  if (isHorde) addMonsters(view, effects);
  reactToMoves(view, effects, predicted);
  reactToBlows(view, effects, camera);
  reactToRounds(view);
  addHud(view, downloadPicker);
}
