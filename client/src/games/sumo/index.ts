// The controls and the view. They read the rules' state, and never change it.
import { addMeshes, addNamePlates, addScoreboard, addSunlight, defineClient } from '@lockstep-arena/client';
import { followCamera, playSound, seatColor, type Voice } from '@lockstep-arena/client';
import { toFloat } from '@lockstep-arena/shared';
import { BODY_RADIUS, sumoGame } from '@lockstep-arena/shared/games/sumo/index.ts';
import * as THREE from 'three';

const THUD: Voice = { wave: 'sine', fromHz: 160, toHz: 50, seconds: 0.2, volume: 0.8 };

function solid(geometry: THREE.BufferGeometry, color: string): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

export const sumoClient = defineClient(sumoGame, {
  players: 'wrestlers',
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
    const camera = followCamera(view, 'wrestlers', { distance: 32 });
    view.scene.add(solid(new THREE.CylinderGeometry(ring, ring - 1, 2, 64).translate(0, -1, 0), '#7d5a8c'));
    view.scene.add(new THREE.PolarGridHelper(ring - 0.3, 8, 3, 64, '#fff3d6', '#fff3d6').translateY(0.02));
    addSunlight(view);
    addMeshes(view, 'wrestlers', ({ seat }) => {
      const face = solid(new THREE.SphereGeometry(body / 2).translate(0.6 * body, 1.3 * body, 0), '#fff3d6');
      return solid(new THREE.SphereGeometry(body).translate(0, body, 0), seatColor(seat)).add(face);
    });
    addNamePlates(view, 'wrestlers', {
      bar: (row) => 1 - row.dashCooldown / view.settings.dashCooldown,
    });
    addScoreboard(view, 'wrestlers', { score: 'Score' });
    view.on('bumped', ({ x, z, force }) => {
      playSound(view, [THUD], { x: toFloat(x), y: 0, z: toFloat(z) });
      camera.shake(toFloat(force));
    });
  },
});
