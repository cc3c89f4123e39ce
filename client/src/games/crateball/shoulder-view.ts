// A file of its own, so that only those who choose this view download it.
import type { DrawnLevel } from '@lockstep-arena/client/level';
import { type LookCamera, shoulderCamera } from '@lockstep-arena/client/look';
import type { PitchView } from './stadium.ts';

export function addShoulderView(view: PitchView, walls: DrawnLevel['walls']): LookCamera {
  return shoulderCamera(view, 'players', { walls, height: 1.9, distance: 7, side: 1 });
}
