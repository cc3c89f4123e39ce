// What things look like. This file is plain Three.js, and knows nothing of the rules.
import * as THREE from 'three';

/** The top of the ring is at 0. */
export const WATER_LEVEL = -2;

export const COLORS = {
  water: '#2f9db8',
  lily: '#58b368',
  blossom: '#ffb7d0',
  stone: '#8b93a7',
  clay: '#b9774c',
  sand: '#ecca96',
  straw: '#fff0c2',
  lacquer: '#d8453a',
  lamp: '#ffe9a8',
  skin: '#ffd3ad',
  hair: '#2a2233',
  white: '#ffffff',
};

function solid(geometry: THREE.BufferGeometry, color: string, x = 0, y = 0, z = 0): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.position.set(x, y, z);
  mesh.castShadow = true;
  mesh.receiveShadow = true;
  return mesh;
}

function ball(radius: number): THREE.BufferGeometry {
  return new THREE.SphereGeometry(radius, 16, 12);
}

/** It lies flat. */
function hoop(radius: number, thickness: number): THREE.BufferGeometry {
  return new THREE.TorusGeometry(radius, thickness, 8, 48).rotateX(Math.PI / 2);
}

/** It stands on the origin, and faces +x. */
export function wrestlerModel(color: string, radius: number): THREE.Object3D {
  const model = new THREE.Group();
  const belly = solid(ball(1), color, 0, 1.1, 0);
  const belt = solid(hoop(0.88, 0.17), COLORS.white, 0, 0.75, 0);
  const head = solid(ball(0.52), COLORS.skin, 0.3, 2.25, 0);
  const hair = solid(ball(0.5), COLORS.hair, 0.17, 2.36, 0);
  const topknot = solid(ball(0.22), COLORS.hair, 0.05, 2.95, 0);
  model.add(belly, belt, head, hair, topknot);

  for (const side of [-1, 1]) {
    const eye = solid(ball(0.08), COLORS.hair, 0.76, 2.33, side * 0.2);
    const hand = solid(ball(0.32), COLORS.skin, 0.75, 1.4, side * 0.9);
    const foot = solid(ball(0.32), COLORS.skin, 0.3, 0.18, side * 0.55);
    model.add(eye, hand, foot);
  }
  model.scale.setScalar(radius);
  return model;
}

/** A mound of clay, with a straw rope at the very edge. */
export function ringModel(radius: number): THREE.Object3D {
  const mound = solid(new THREE.CylinderGeometry(radius, radius - 0.6, 3, 64), COLORS.clay, 0, -1.6, 0);
  const sand = solid(new THREE.CylinderGeometry(radius, radius, 0.1, 64), COLORS.sand, 0, -0.05, 0);
  const rope = solid(hoop(radius - 0.1, 0.22), COLORS.straw);
  const circle = solid(hoop(radius * 0.6, 0.05), COLORS.lacquer);
  const ring = new THREE.Group().add(mound, sand, rope, circle);

  for (const side of [-1, 1]) {
    const startingLine = solid(new THREE.BoxGeometry(0.2, 0.04, 2), COLORS.white, side * 1.3, 0, 0);
    ring.add(startingLine);
  }
  return ring;
}

function lanternModel(x: number, z: number): THREE.Object3D {
  const rock = solid(ball(1.2), COLORS.stone, x, WATER_LEVEL - 0.3, z);
  const post = solid(new THREE.CylinderGeometry(0.2, 0.25, 3), COLORS.lacquer, x, 0, z);
  const lamp = solid(ball(0.6), COLORS.lamp, x, 1.8, z);
  const roof = solid(new THREE.CylinderGeometry(0, 1.1, 0.7, 4), COLORS.lacquer, x, 2.6, z);
  return new THREE.Group().add(rock, post, lamp, roof);
}

/** The water round a ring of this radius, with a lantern at each corner. */
export function pondModel(radius: number): THREE.Object3D {
  const water = solid(new THREE.BoxGeometry(600, 0.1, 600), COLORS.water, 0, WATER_LEVEL - 0.05, 0);
  water.castShadow = false;
  const pond = new THREE.Group().add(water);

  for (const x of [-radius - 2, radius + 2]) {
    for (const z of [-radius + 1, radius - 1]) pond.add(lanternModel(x, z));
  }
  for (let count = 0; count < 18; count++) {
    // Steps of the golden angle scatter the lilies evenly.
    const angle = count * 2.4;
    const reach = radius + 2.5 + count * 0.5;
    const x = reach * Math.cos(angle);
    const z = reach * Math.sin(angle);
    const size = 0.7 + (count % 3) * 0.25;
    pond.add(solid(new THREE.CylinderGeometry(size, size, 0.1, 12), COLORS.lily, x, WATER_LEVEL, z));
    if (count % 3 === 2) pond.add(solid(ball(0.35), COLORS.blossom, x, WATER_LEVEL + 0.2, z));
  }
  return pond;
}
