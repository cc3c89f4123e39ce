// The pitch, its turning bars, and the fans round it.
import { addCrowd, addMeshes, addSunlight, type View } from '@lockstep-arena/client';
import type { Assets } from '@lockstep-arena/client/assets';
import { addLevel, type DrawnLevel } from '@lockstep-arena/client/level';
import type { crateballGame } from '@lockstep-arena/shared/games/crateball/index.ts';
import * as THREE from 'three';

export type PitchView = View<typeof crateballGame>;

/** By team. */
export const COLORS = ['#ff6257', '#4db2ff'];
export const TINTS = [...COLORS, '#ffd45e', '#f4f1ff'].map((color) => new THREE.Color(color));
const [DUSK, STONE] = ['#3a3166', '#5d5a96'];
const FANS = 400;

function solid(geometry: THREE.BufferGeometry, color: string): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

function spinnerOf({ width }: { width: number }): THREE.Object3D {
  const hub = solid(new THREE.CylinderGeometry(0.5, 0.6, 1.3), STONE);
  return solid(new THREE.BoxGeometry(width), '#ffd45e').add(hub);
}

export function addStadium(view: PitchView, assets: Assets): DrawnLevel {
  view.scene.background = new THREE.Color(DUSK);
  view.scene.fog = new THREE.Fog(DUSK, 40, 75);
  addSunlight(view).sky.intensity = 2.2;
  // An old replay has its floor and walls among the blocks.
  addMeshes(view, 'blocks', spinnerOf, (mesh, { spinY }) => (mesh.visible = spinY !== 0));
  addFans(view);
  return addLevel(view, assets.model('assets/pitch.glb'));
}

function addFans(view: PitchView): void {
  const tiers = [-2, -1, 1, 2, -3, -4, -5, 3].map((tier) => ({
    y: 0.9 * Math.abs(tier),
    z: 14.2 * Math.sign(tier) + 1.8 * tier,
  }));
  const pawn = [
    [0.4, 0],
    [0.36, 0.6],
    [0.12, 0.75],
    [0.3, 1],
    [0, 1.3],
  ].map(([x, y]) => new THREE.Vector2(x, y));
  const fans = addCrowd(
    view,
    new THREE.LatheGeometry(pawn, 6),
    new THREE.MeshLambertMaterial({ color: '#ccc' }),
    FANS,
  );
  view.onDraw(() => {
    const leap = view.prefersReducedMotion ? 0 : view.state.cheerTicks > 0 ? 0.9 : 0.12;
    for (let fan = 0; fan < (view.isPlain ? FANS / 4 : FANS); fan++) {
      const { y, z } = tiers[fan % 8];
      // Steps of the golden ratio scatter them evenly.
      fans.next.x = (((fan >> 3) * 0.618 + y * y) % 1) * 62 - 31;
      fans.next.y = y + leap * Math.abs(Math.sin(view.nowMs / 170 + fan * fan));
      fans.next.z = z;
      fans.add(TINTS[fan % 7 < 2 ? 2 + (fan % 7) : Number(fans.next.x > 0)]);
    }
  });
}
