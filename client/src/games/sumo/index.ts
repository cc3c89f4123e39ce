// The controls and the view. They read the rules' state, and never change it.
import {
  addBanner,
  addFeed,
  addHeadline,
  addMeshes,
  addNamePlates,
  addScoreboard,
  addSunlight,
  defineClient,
  followCamera,
  playSound,
  seatColor,
  type View,
  type Voice,
} from '@lockstep-arena/client';
import { toFloat } from '@lockstep-arena/shared';
import { BODY_RADIUS, FULL_MOVE, sumoGame } from '@lockstep-arena/shared/games/sumo/index.ts';
import * as THREE from 'three';

type GameView = View<typeof sumoGame>;

const CHALK = '#fff3d6';
const THUD: Voice = { wave: 'sine', fromHz: 160, toHz: 50, seconds: 0.2, volume: 0.8 };

export const sumoClient = defineClient(sumoGame, {
  players: 'wrestlers',
  controls: {
    buttons: { dash: { label: 'Dash', keys: ['Space'], mouse: 'left', gamepad: ['A'] } },
    toInput: ({ move, tapped }) => ({
      moveX: Math.round(move.x * FULL_MOVE),
      moveZ: Math.round(move.z * FULL_MOVE),
      dash: tapped.dash,
    }),
  },
  createView(view) {
    const camera = followCamera(view, 'wrestlers', { distance: 32 });
    view.scene.background = new THREE.Color('#2a5a9e');
    addSunlight(view);
    addRing(view);
    addMeshes(view, 'wrestlers', ({ seat }) => wrestlerMesh(seatColor(seat)));
    addNamePlates(view, 'wrestlers', { bar: (row) => 1 - row.dashCooldown / view.settings.dashCooldown });
    addHeadline(view, () => ({ title: `First to ${view.settings.scoreLimit}` }));
    addScoreboard(view, 'wrestlers', { score: 'Score' });
    announceWinners(view);
    announceFalls(view);
    view.on('bumped', ({ x, z, force }) => {
      playSound(view, [THUD], { x: toFloat(x), y: 0, z: toFloat(z) });
      camera.shake(toFloat(force));
    });
  },
});

function solid(geometry: THREE.BufferGeometry, color: string): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.castShadow = true;
  mesh.receiveShadow = true;
  return mesh;
}

function addRing(view: GameView): void {
  const radius = toFloat(view.settings.ringRadius);
  const platform = solid(new THREE.CylinderGeometry(radius, radius - 1, 2, 64), '#7d5a8c');
  const lines = new THREE.PolarGridHelper(radius - 0.3, 8, 3, 64, CHALK, CHALK);
  platform.position.y = -1;
  lines.position.y = 0.02;
  view.scene.add(platform, lines);
}

/** It stands on the origin, and faces +x. */
function wrestlerMesh(color: string): THREE.Mesh {
  const radius = toFloat(BODY_RADIUS);
  const body = solid(new THREE.SphereGeometry(radius).translate(0, radius, 0), color);
  const face = solid(new THREE.SphereGeometry(radius / 2), CHALK);
  face.position.set(0.6 * radius, 1.3 * radius, 0);
  return body.add(face);
}

function announceWinners(view: GameView): void {
  // The name is kept, since a winner may leave before the next round.
  let name = '';
  addBanner(view, () => {
    const { wrestlers, winner, restTicks } = view.state;
    if (restTicks === 0) {
      name = '';
      return undefined;
    }
    const wrestler = wrestlers.get(winner);
    if (wrestler) name = view.nameOf(wrestler.seat);
    const detail = `Next round in ${Math.ceil(restTicks / view.ticksPerSecond)}`;
    return { name, title: name ? ' wins' : 'Round over', detail };
  });
}

function announceFalls(view: GameView): void {
  const tell = addFeed(view);
  view.on('fell', (event) => {
    const fallen = view.state.wrestlers.get(event.wrestler);
    const pusher = view.state.wrestlers.get(event.pusher);
    if (fallen && pusher) tell(pusher, ' pushed out ', fallen);
    else if (fallen) tell(fallen, ' fell off');
  });
}
