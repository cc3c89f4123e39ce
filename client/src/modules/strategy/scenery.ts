// What stands still on a board: the ground, and things such as rocks and trees.
import { type Crowd, element, penOf } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import * as THREE from 'three';
import type { Board } from './board.ts';
import { addModels, put } from './models.ts';
import type { Spot } from './spot.ts';

/** Paints a disc of a CSS colour, which may be see-through. Its place and radius are in world units. */
export type Dab = (color: string, at: Spot, radius: number) => void;

/** Covers the board with ground that `paint` colours. Returns its picture, for `addMinimap`. */
export function addGround<G extends Game>(
  { view, width, depth }: Board<G>,
  paint: (dab: Dab) => void,
): HTMLCanvasElement {
  const scale = (view.quality === 'low' ? 512 : 1024) / Math.max(width, depth);
  const picture = Object.assign(element('canvas'), {
    width: Math.round(width * scale),
    height: Math.round(depth * scale),
  });
  const pen = penOf(picture);
  paint((color, { x, z }, radius) => {
    pen.fillStyle = color;
    pen.beginPath();
    pen.arc((x + width / 2) * scale, (z + depth / 2) * scale, radius * scale, 0, 2 * Math.PI);
    pen.fill();
  });
  const map = Object.assign(new THREE.CanvasTexture(picture), { colorSpace: THREE.SRGBColorSpace });
  const floor = new THREE.Mesh(
    new THREE.PlaneGeometry(width, depth).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ map }),
  );
  floor.receiveShadow = true;
  view.scene.add(floor);
  return picture;
}

/** Stands a copy of a model at each pose. It takes one draw call, and skips what is out of sight. */
export function addScenery<G extends Game>(
  { view, camera }: Board<G>,
  model: THREE.BufferGeometry,
  poses: readonly (Spot & Partial<Crowd['next']>)[],
  color?: THREE.ColorRepresentation,
): void {
  const { crowd } = addModels(view, { crowd: model }, poses.length);
  const tint = new THREE.Color(color);
  view.onDraw(() => {
    for (const pose of poses) if (camera.sees(pose)) put(crowd, pose, tint);
  });
}
