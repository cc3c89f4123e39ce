// A footballer, two units tall, who faces +z as glTF asks. Their left is +x.
import * as THREE from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

type Triple = readonly [x: number, y: number, z: number];
type Side = 'L' | 'R';
/** A bone, or two that meet at a height: the skin bends smoothly there. */
type Binding = string | readonly [above: string, y: number, below: string];
type Piece = readonly [THREE.BufferGeometry, color: string, Binding];

export const SIDES = [
  ['L', 1],
  ['R', -1],
] as const;

/** The game tints the first material, so its pieces are white and grey. */
const [KIT, SHADED_KIT] = ['#ffffff', '#c4c4c4'];
const [SKIN, HAIR, INK, CHALK, BOOT] = ['#e9ae82', '#4a2c22', '#1b1b33', '#f7f5ff', '#ffd45e'];
const BEND = 0.09;

const BONES: readonly (readonly [name: string, parent: string, at: Triple])[] = [
  ['Hips', '', [0, 0.7, 0]],
  ['Chest', 'Hips', [0, 0.86, 0]],
  ['Head', 'Chest', [0, 1.25, 0]],
  ...SIDES.flatMap(
    ([side, x]) =>
      [
        [`Arm${side}`, 'Chest', [0.37 * x, 1.14, 0]],
        [`Forearm${side}`, `Arm${side}`, [0.37 * x, 0.9, 0]],
        [`Thigh${side}`, 'Hips', [0.17 * x, 0.66, 0]],
        [`Shin${side}`, `Thigh${side}`, [0.17 * x, 0.38, 0]],
        [`Foot${side}`, `Shin${side}`, [0.17 * x, 0.13, 0]],
      ] as const,
  ),
];

function egg(at: Triple, radii: Triple, sides = 10): THREE.BufferGeometry {
  return new THREE.SphereGeometry(1, sides, Math.ceil(sides * 0.6)).scale(...radii).translate(...at);
}

/** Turned on a lathe, from pairs of a radius and a height, lowest first. */
function turned(x: number, sides: number, ...outline: number[]): THREE.BufferGeometry {
  const points = outline.flatMap((radius, at) => (at % 2 ? [] : new THREE.Vector2(radius, outline[at + 1])));
  return new THREE.LatheGeometry(points, sides).translate(x, 0, 0);
}

function trunk(): Piece[] {
  const waist = ['Chest', 0.84, 'Hips'] as const;
  const slim = (...outline: number[]): THREE.BufferGeometry => turned(0, 14, ...outline).scale(1, 1, 0.8);
  return [
    [slim(0, 0.56, 0.27, 0.58, 0.33, 0.68, 0.32, 0.76), CHALK, 'Hips'],
    [slim(0.3, 0.72, 0.35, 0.73, 0.345, 0.84, 0.34, 0.96), KIT, waist],
    [slim(0.34, 0.96, 0.335, 1.05), CHALK, 'Chest'],
    [slim(0.335, 1.05, 0.32, 1.16, 0.23, 1.26, 0, 1.29), KIT, 'Chest'],
  ];
}

function head(): Piece[] {
  const crown = new THREE.SphereGeometry(1, 16, 5, 0, 2 * Math.PI, 0, Math.PI / 2).scale(0.44, 0.33, 0.42);
  const cap = (piece: THREE.BufferGeometry): THREE.BufferGeometry =>
    piece.rotateX(-0.3).translate(0, 1.67, -0.02);
  const smile = new THREE.TorusGeometry(0.085, 0.016, 4, 8, Math.PI * 0.7)
    .rotateZ(Math.PI * 1.15)
    .rotateX(0.5);
  const pieces: (readonly [THREE.BufferGeometry, string])[] = [
    [egg([0, 1.57, 0.01], [0.41, 0.36, 0.38], 16), SKIN],
    [egg([0, 1.57, -0.09], [0.42, 0.29, 0.35], 12), HAIR],
    [egg([0, 1.51, 0.385], [0.055, 0.042, 0.045], 6), '#dd926c'],
    [smile.translate(0, 1.47, 0.375), INK],
    [cap(crown), KIT],
    [cap(egg([0, 0.02, 0.38], [0.3, 0.035, 0.27], 12)), SHADED_KIT],
    [cap(egg([0, 0.33, 0], [0.06, 0.035, 0.06], 6)), CHALK],
    ...SIDES.flatMap(
      ([, x]) =>
        [
          [egg([0.155 * x, 1.6, 0.335], [0.09, 0.105, 0.05]), CHALK],
          [egg([0.148 * x, 1.595, 0.37], [0.05, 0.068, 0.03], 8), INK],
          [egg([0.41 * x, 1.53, 0.03], [0.055, 0.085, 0.06], 6), SKIN],
        ] as const,
    ),
  ];
  return pieces.map(([geometry, color]) => [geometry, color, 'Head']);
}

function limbs(side: Side, x: number): Piece[] {
  const [elbow, knee] = [
    [`Arm${side}`, 0.9, `Forearm${side}`] as const,
    [`Thigh${side}`, 0.38, `Shin${side}`] as const,
  ];
  const [arm, leg] = [0.37 * x, 0.17 * x];
  return [
    [turned(arm, 8, 0, 0.99, 0.125, 0.98, 0.13, 1.13, 0.09, 1.22, 0, 1.25), KIT, elbow[0]],
    [turned(arm, 8, 0.075, 0.72, 0.082, 0.83, 0.085, 0.9, 0.088, 1), SKIN, elbow],
    [egg([arm, 0.67, 0], [0.115, 0.125, 0.12], 8), SKIN, elbow[2]],
    [turned(leg, 10, 0, 0.48, 0.165, 0.47, 0.165, 0.64, 0.1, 0.74), CHALK, knee[0]],
    [turned(leg, 8, 0.1, 0.31, 0.105, 0.38, 0.11, 0.44, 0.11, 0.5), SKIN, knee],
    [turned(leg, 8, 0.1, 0.12, 0.118, 0.26, 0.122, 0.33, 0.09, 0.335), KIT, knee],
    [egg([leg, 0.11, 0.07], [0.14, 0.11, 0.25]), BOOT, `Foot${side}`],
    [egg([leg, 0.045, 0.07], [0.145, 0.045, 0.255]), INK, `Foot${side}`],
  ];
}

function skinned([geometry, color, binding]: Piece): THREE.BufferGeometry {
  const [above, y, below] = typeof binding === 'string' ? [binding, -1, binding] : binding;
  const [upper, lower] = [above, below].map((bone) => BONES.findIndex(([name]) => name === bone));
  const { position } = geometry.deleteAttribute('uv').attributes;
  const shares = Array.from({ length: position.count }, (_, vertex) =>
    THREE.MathUtils.smoothstep(position.getY(vertex), y - BEND, y + BEND),
  );
  const colors = shares.flatMap(() => new THREE.Color(color).toArray());
  const bones = shares.flatMap((share) => [share > 0 ? upper : 0, share < 1 ? lower : 0, 0, 0]);
  const weights = shares.flatMap((share) => [share, 1 - share, 0, 0]);
  return geometry
    .setAttribute('color', new THREE.Float32BufferAttribute(colors, 3))
    .setAttribute('skinIndex', new THREE.Uint8BufferAttribute(bones, 4))
    .setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
}

export function footballer(): THREE.Scene {
  const scene = new THREE.Scene();
  const bones = BONES.map(([name, parent, at]) => {
    const bone = Object.assign(new THREE.Bone(), { name });
    bone.position.set(...at);
    (parent ? scene.getObjectByName(parent) : scene)?.attach(bone);
    return bone;
  });
  scene.updateMatrixWorld();
  const skeleton = new THREE.Skeleton(bones);
  const pieces = [...trunk(), ...head(), ...SIDES.flatMap(([side, x]) => limbs(side, x))];
  for (const name of ['Team', 'Body']) {
    const own = pieces.filter(([, color]) => [KIT, SHADED_KIT].includes(color) === (name === 'Team'));
    const material = new THREE.MeshStandardMaterial({ name, vertexColors: true, roughness: 0.75 });
    const mesh = new THREE.SkinnedMesh(mergeVertices(mergeGeometries(own.map(skinned))), material);
    mesh.geometry.normalizeNormals();
    mesh.bind(skeleton);
    scene.add(Object.assign(mesh, { name }));
  }
  return scene;
}
