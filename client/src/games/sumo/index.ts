// The controls and the view. They read the rules' state, and never change it.
import { addMeshes, addNamePlates, addScoreboard, addSunlight, defineClient } from '@lockstep-arena/client';
import { addBanner, addFeed, addHeadline, followCamera, playSound } from '@lockstep-arena/client';
import { seatColor, type Voice } from '@lockstep-arena/client';
import { toFloat } from '@lockstep-arena/shared';
import { BODY_RADIUS, sumoGame } from '@lockstep-arena/shared/games/sumo/index.ts';
import * as THREE from 'three';

const THUD: Voice = { wave: 'sine', fromHz: 160, toHz: 50, seconds: 0.2, volume: 0.8 };
const steps = (tilt: number): number => Math.round(tilt * 7);

function solid(geometry: THREE.BufferGeometry, color: string): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

export const sumoClient = defineClient(sumoGame, {
  players: 'wrestlers',
  controls: {
    buttons: { dash: { label: 'Dash', keys: ['Space'], mouse: 'left', gamepad: ['A'] } },
    toInput: ({ move, tapped }) => ({ moveX: steps(move.x), moveZ: steps(move.z), dash: tapped.dash }),
  },
  createView(view) {
    const [ring, body] = [view.settings.ringRadius, BODY_RADIUS].map(toFloat);
    const camera = followCamera(view, 'wrestlers', { distance: 32 });
    view.scene.add(solid(new THREE.CylinderGeometry(ring, ring - 1, 2, 64).translate(0, -1, 0), '#7d5a8c'));
    view.scene.add(new THREE.PolarGridHelper(ring - 0.3, 8, 3, 64, '#fff3d6', '#fff3d6').translateY(0.02));
    view.scene.background = new THREE.Color('#2a5a9e');
    addSunlight(view);
    addMeshes(view, 'wrestlers', ({ seat }) => {
      const face = solid(new THREE.SphereGeometry(body / 2).translate(0.6 * body, 1.3 * body, 0), '#fff3d6');
      return solid(new THREE.SphereGeometry(body).translate(0, body, 0), seatColor(seat)).add(face);
    });
    addNamePlates(view, 'wrestlers', { bar: (row) => 1 - row.dashCooldown / view.settings.dashCooldown });
    addHeadline(view, () => ({ title: `First to ${view.settings.scoreLimit}` }));
    addScoreboard(view, 'wrestlers', { score: 'Score' });
    // The name is kept, since a winner may leave before the next round.
    let name = '';
    addBanner(view, () => {
      const winner = view.state.wrestlers.get(view.state.winner);
      const seconds = Math.ceil(view.state.restTicks / view.ticksPerSecond);
      if (winner || seconds === 0) name = winner ? view.nameOf(winner.seat) : '';
      const title = name ? ' wins' : 'Round over';
      return seconds > 0 ? { name, title, detail: `Next round in ${seconds}` } : undefined;
    });
    const tell = addFeed(view);
    view.on('fell', (event) => {
      const [pusher, fallen] = [event.pusher, event.wrestler].map((id) => view.state.wrestlers.get(id));
      if (fallen) tell(...(pusher ? [pusher, ' pushed out ', fallen] : [fallen, ' fell off']));
    });
    view.on('bumped', ({ x, z, force }) => {
      playSound(view, [THUD], { x: toFloat(x), y: 0, z: toFloat(z) });
      camera.shake(toFloat(force));
    });
  },
});
