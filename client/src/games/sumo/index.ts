// The controls and the view. They read the rules' state, and never change it.
import { addMeshes, addNamePlates, addScoreboard, addSunlight, defineClient } from '@lockstep-arena/client';
import { followCamera, playSound, seatColor, type Sound } from '@lockstep-arena/client';
import { toFloat } from '@lockstep-arena/shared';
import { BODY_RADIUS, sumoGame } from '@lockstep-arena/shared/games/sumo/index.ts';
import * as THREE from 'three';

const THUD: Sound = { wave: 'sine', fromHz: 160, toHz: 50, seconds: 0.2, volume: 0.8 };

function solid(geometry: THREE.BufferGeometry, color: string): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

export const sumoClient = defineClient(sumoGame, {
  title: 'Sumo',
  tagline: 'Push the others off the ring.',
  controls: {
    buttons: { dash: { label: 'Dash', keys: ['Space'], mouse: 'left', gamepad: ['A'] } },
    toInput: ({ move, tapped }) => ({
      moveX: Math.round(move.x * 7),
      moveZ: Math.round(move.z * 7),
      dash: tapped.dash,
    }),
  },
  createView(view) {
    const [ring, body] = [view.settings.ringRadius, BODY_RADIUS].map(toFloat);
    const camera = followCamera(view, 'wrestlers');
    view.scene.add(solid(new THREE.CylinderGeometry(ring, ring - 1, 2, 64).translate(0, -1, 0), '#b98a56'));
    addSunlight(view);
    addMeshes(view, 'wrestlers', ({ seat }) => {
      const visor = solid(
        new THREE.BoxGeometry(0.5, 0.25, body).translate(body - 0.25, 1.3 * body, 0),
        '#1b1d33',
      );
      return solid(new THREE.SphereGeometry(body).translate(0, body, 0), seatColor(seat)).add(visor);
    });
    addNamePlates(view, 'wrestlers', {
      bar: (row) => 1 - row.dashCooldown / view.settings.dashCooldownTicks,
    });
    addScoreboard(view, 'wrestlers', { score: 'Score' });
    view.on('bumped', ({ x, z, force }) => {
      playSound(view, [THUD], { x: toFloat(x), y: 0, z: toFloat(z) });
      camera.shake(toFloat(force));
    });
  },
});
