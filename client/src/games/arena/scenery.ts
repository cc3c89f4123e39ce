// All that stands still, in two draw calls: what is walked on, and the rest.
import { addSunlight } from '@lockstep-arena/client';
import { ONE, toFloat } from '@lockstep-arena/shared';
import { type Block, PAD_RADIUS, surfaceOf } from '@lockstep-arena/shared/games/arena/index.ts';
import { BufferGeometry, Color, Float32BufferAttribute, Fog, Mesh, MeshLambertMaterial } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { ArenaView, Ground } from './arena-view.ts';
import { groundTexture, TOP_INSET } from './models/ground-texture.ts';
import { geometryOf, glowing, type Part, part, solidMaterial, type Triple } from './models/parts.ts';
import { PALETTE } from './palette.ts';

const LAMP_SPACING = 8;
const CRAG_COUNT = 70;
/** The two triangles of a four-cornered face. */
const QUAD = [0, 1, 2, 0, 2, 3];
/** From each corner toward the middle. */
const INWARD = [
  [1, 1],
  [1, -1],
  [-1, -1],
  [-1, 1],
];

/** Anticlockwise, as seen from above. */
function cornersOf(
  { minX, minZ, maxX, maxZ }: Pick<Block, 'minX' | 'minZ' | 'maxX' | 'maxZ'>,
  heightAt: Ground,
): Triple[] {
  const corner = (x: number, z: number): Triple => [x, heightAt(x, z), z];
  return [corner(minX, minZ), corner(minX, maxZ), corner(maxX, maxZ), corner(maxX, minZ)];
}

function topOf(block: Block): Triple[] {
  return cornersOf(block, (x, z) => toFloat(surfaceOf(block, x * ONE, z * ONE)));
}

function facesOf(corners: Triple[]): BufferGeometry {
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new Float32BufferAttribute(corners.flat(), 3));
  geometry.computeVertexNormals();
  return geometry;
}

function walkedGeometry(blocks: readonly Block[], half: number): BufferGeometry {
  const floor = cornersOf({ minX: -half, minZ: -half, maxX: half, maxZ: half }, () => 0);
  const corners = [...blocks.map(topOf), floor].flatMap((face) => QUAD.map((index) => face[index]));
  const uvs = corners.flatMap(([x, , z], index) => {
    const [inwardX, inwardZ] = INWARD[QUAD[index % QUAD.length]];
    return [0.5 + (x + inwardX * TOP_INSET) / (2 * half), 0.5 - (z + inwardZ * TOP_INSET) / (2 * half)];
  });
  return facesOf(corners).setAttribute('uv', new Float32BufferAttribute(uvs, 2));
}

/** Walls darken toward their foot. */
function wallsOf(block: Block): BufferGeometry {
  const top = topOf(block);
  const corners = top.flatMap((from, side) => {
    const to = top[(side + 1) % top.length];
    const wall: Triple[] = [from, [from[0], 0, from[2]], [to[0], 0, to[2]], to];
    return QUAD.map((index) => wall[index]);
  });
  const color = block.kind === 'cover' ? PALETTE.cover : PALETTE.wall;
  const colors = corners.flatMap(([, y]) =>
    new Color().lerpColors(PALETTE.haze, color, Math.min(1, 0.35 + y / 3)).toArray(),
  );
  return facesOf(corners).setAttribute('color', new Float32BufferAttribute(colors, 3));
}

/** A low wall with lamps marks the edge, above a cliff. */
function rimParts(half: number): Part[] {
  const edge = half + 0.5;
  const parts: Part[] = [];
  for (const side of [-edge, edge]) {
    parts.push(part('box', PALETTE.wall, [0, -0.4, side], [2 * edge, 1.8, 1]));
    parts.push(part('box', PALETTE.wall, [side, -0.4, 0], [1, 1.8, 2 * edge]));
    for (let along = -half; along <= half; along += LAMP_SPACING) {
      for (const [x, z] of [
        [along, side * 1.01],
        [side * 1.01, along],
      ]) {
        parts.push(part('box', PALETTE.tower, [x, -1.5, z], [1.5, 5, 1.5]));
        parts.push(part('gem', glowing(PALETTE.lamp), [x, 1.7, z], [0.7, 1.1, 0.7]));
      }
    }
  }
  return [...parts, part('box', PALETTE.rock, [0, -21, half], [2 * half, 40, 1])];
}

/** Columns of rock stand in the haze all round. */
function cragParts(half: number): Part[] {
  return Array.from({ length: CRAG_COUNT }, (_, index) => {
    const scatter = (salt: number): number => Math.abs((Math.sin(index * salt) * 437) % 1);
    const [x, z] = [Math.cos, Math.sin].map((wave) => wave((index / CRAG_COUNT) * 2 * Math.PI));
    const reach = (half + 6 + scatter(12.9) * 22) / Math.max(Math.abs(x), Math.abs(z));
    const width = 3 + scatter(78.2) * 4;
    return part('drum', PALETTE.rock, [x * reach, -34 - scatter(37.7) * 16, z * reach], [width, 60, width]);
  });
}

export function addScenery(view: ArenaView, ground: Ground): void {
  const { scene, settings } = view;
  const { blocks, halfSize, pads } = settings;
  const isLow = view.host.quality === 'low';
  const padWidth = 2 * toFloat(PAD_RADIUS);
  const padParts = pads.flatMap(({ x, z }) => [
    part('drum', PALETTE.joint, [x, ground(x, z), z], [padWidth * 1.15, 0.16, padWidth * 1.15]),
    part('hoop', glowing(PALETTE.pad), [x, ground(x, z) + 0.08, z], [padWidth * 0.9, 0.6, padWidth * 0.9]),
  ]);
  const props = geometryOf([...padParts, ...rimParts(halfSize), ...(isLow ? [] : cragParts(halfSize))]);
  const solids = new Mesh(mergeGeometries([...blocks.map(wallsOf), props]), solidMaterial());
  const map = groundTexture(settings, isLow ? 1024 : 2048);
  const walked = new Mesh(walkedGeometry(blocks, halfSize), new MeshLambertMaterial({ map }));
  map.anisotropy = isLow ? 1 : 4;
  solids.castShadow = solids.receiveShadow = walked.receiveShadow = true;
  scene.add(solids, walked);
  scene.background = PALETTE.haze;
  scene.fog = new Fog(PALETTE.haze, 40, 85);
  addSunlight(view);
}
