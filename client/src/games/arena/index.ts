import {
  addMeshes,
  addNamePlates,
  addScoreboard,
  addSunlight,
  defineClient,
  followCamera,
  seatColor,
} from '@lockstep-arena/client';
import { arena } from '@lockstep-arena/shared/games/arena/index.ts';
import { BoxGeometry, GridHelper, Mesh, MeshLambertMaterial } from 'three';
import { controls } from './controls.ts';

export const arenaClient = defineClient(arena, {
  title: 'Arena',
  tagline: 'Fight your friends, or stand together against a horde of thousands.',
  controls,
  createView(view) {
    addSunlight(view);
    view.scene.add(new GridHelper(64, 32));
    followCamera(view, 'fighters', { focusHeight: 1.1 });
    addMeshes(view, 'fighters', ({ seat }) => {
      const material = new MeshLambertMaterial({ color: seatColor(seat) });
      return new Mesh(new BoxGeometry(0.9, 1.8, 0.9).translate(0, 0.9, 0), material);
    });
    addNamePlates(view, 'fighters', { bar: ({ health }) => health / view.settings.maxHealth });
    addScoreboard(view, 'fighters', { score: 'Kills', deaths: 'Deaths' });
  },
});
