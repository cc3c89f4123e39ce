// The ball and the crates.
import { addCrowd, addMeshes, penOf } from '@lockstep-arena/client';
import { toFloat } from '@lockstep-arena/shared';
import { BALL_RADIUS, CRATE_SIZE } from '@lockstep-arena/shared/games/crateball/declaration.ts';
import * as THREE from 'three';
import type { PitchView } from './stadium.ts';

function ballModel(): THREE.Object3D {
  const geometry = new THREE.IcosahedronGeometry(toFloat(BALL_RADIUS), 2);
  // Each face is cut into nine triangles, and the three at its corners make up the pentagons.
  const shades = Float32Array.from(geometry.attributes.position.array, (_, at) =>
    (Math.floor(at / 9) % 9) % 4 ? 1 : 0.04,
  );
  geometry.setAttribute('color', new THREE.BufferAttribute(shades, 3));
  return Object.assign(new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ vertexColors: true })), {
    castShadow: true,
  });
}

/** Two light triangles on dark wood leave a frame and a brace. */
function planksTexture(): THREE.Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 128, height: 128 });
  const pen = penOf(canvas);
  pen.fillStyle = '#b9783a';
  pen.fillRect(0, 0, 128, 128);
  pen.fillStyle = '#f0bd6e';
  pen.fill(new Path2D('M32 19h77v77z M19 32v77h77z'));
  return Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace, anisotropy: 4 });
}

export function addPieces(view: PitchView): void {
  addMeshes(view, 'balls', ballModel);

  const box = new THREE.BoxGeometry(...[CRATE_SIZE, CRATE_SIZE, CRATE_SIZE].map(toFloat));
  const crates = addCrowd(
    view,
    box,
    new THREE.MeshLambertMaterial({ map: planksTexture() }),
    view.state.crates.capacity,
  );
  crates.mesh.castShadow = crates.mesh.receiveShadow = true;
  // A ring shows where the ball will come down, and an arrow at each local player's feet where it is.
  const ink = new THREE.MeshBasicMaterial({ color: '#fff6c9' });
  const ring = new THREE.Mesh(new THREE.RingGeometry(1.25, 1.4, 32).rotateX(-Math.PI / 2), ink);
  const arrow = new THREE.Mesh(
    new THREE.CircleGeometry(0.4, 3).translate(1.5, 0, 0).rotateX(-Math.PI / 2),
    ink,
  );
  const arrows = view.locals.map(() => arrow.clone());
  view.scene.add(ring, ...arrows);
  view.onDraw(() => {
    for (const crate of view.rows('crates')) {
      crates.moveTo(crate);
      crates.add();
    }
    const [ball] = view.rows('balls');
    ring.position.set(ball.x, 0.04, ball.z);
    arrows.forEach((own, local) => {
      const player = view.locals[local].followed('players');
      own.visible = player !== undefined;
      if (!player) return;
      own.position.set(player.x, player.y - 0.8, player.z);
      own.rotation.y = Math.atan2(player.z - ball.z, ball.x - player.x);
    });
  });
}
