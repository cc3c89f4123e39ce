// A file of its own, so that only those who choose this view download it.
import { type LookCamera, shoulderCamera } from '@lockstep-arena/client/look';
import type { Object3D } from 'three';
import type { ArenaView } from './arena-view.ts';

export function addShoulderView(view: ArenaView, scenery: readonly Object3D[]): LookCamera {
  return shoulderCamera(view, 'fighters', { walls: () => scenery, height: 2.6, distance: 6.5, side: 1.1 });
}
