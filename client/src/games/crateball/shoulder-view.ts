// A file of its own, so that only those who choose this view download it.
import { type LookCamera, shoulderCamera } from '@lockstep-arena/client/look';
import { BoxGeometry, Mesh } from 'three';
import type { PitchView } from './stadium.ts';

export function addShoulderView(view: PitchView): LookCamera {
  // Only the feet of the walls are drawn. Their whole height keeps the camera out of the stands.
  const fences = view
    .rows('blocks')
    .filter(({ kind }) => kind === 'wall')
    .map(
      ({ x, y, z, width, height, depth }) =>
        new Mesh(new BoxGeometry(width, height, depth).translate(x, y, z)),
    );
  const walls = () => [...fences, ...view.rows('blocks').flatMap(({ id }) => view.meshes.get(id) ?? [])];
  return shoulderCamera(view, 'players', { walls, height: 1.9, distance: 7, side: 1 });
}
