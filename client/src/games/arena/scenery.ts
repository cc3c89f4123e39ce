// All that stands still, in two draw calls: what is walked on, and the rest.
import { addSunlight } from '@lockstep-arena/client';
import { ONE, toFloat } from '@lockstep-arena/shared';
import {
  type Block,
  type MapSettings,
  surfaceOf,
  type Terrain,
} from '@lockstep-arena/shared/games/arena/index.ts';
import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  Fog,
  LinearMipmapNearestFilter,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { ArenaView, Ground } from './arena-view.ts';
import { groundTexture } from './models/ground-texture.ts';
import { geometryOf, solidMaterial, type Triple } from './models/parts.ts';
import { cragParts, padParts, rimParts, weedParts } from './models/props.ts';
import { PALETTE } from './palette.ts';

type Surface = MeshBasicMaterial | MeshLambertMaterial;

/** The two triangles of a four-cornered face. */
const QUAD = [0, 1, 2, 0, 2, 3];
/** A wall's foot stands out by this much, and hides where the top's paint bleeds onto the floor. */
const FLARE = 0.18;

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
  const uvs = corners.flatMap(([x, , z]) => [0.5 + x / (2 * half), 0.5 - z / (2 * half)]);
  return facesOf(corners).setAttribute('uv', new Float32BufferAttribute(uvs, 2));
}

/** Walls darken toward their foot. */
function wallsOf(block: Block): BufferGeometry {
  const top = topOf(block);
  const { minX, minZ, maxX, maxZ } = block;
  const foot = cornersOf(
    { minX: minX - FLARE, minZ: minZ - FLARE, maxX: maxX + FLARE, maxZ: maxZ + FLARE },
    () => -0.05,
  );
  const corners = top.flatMap((_, side) => {
    const next = (side + 1) % top.length;
    const wall = [top[side], foot[side], foot[next], top[next]];
    return QUAD.map((index) => wall[index]);
  });
  const color = block.kind === 'cover' ? PALETTE.cover : PALETTE.wall;
  const colors = corners.flatMap(([, y]) =>
    new Color().lerpColors(PALETTE.haze, color, Math.min(1, 0.35 + y / 3)).toArray(),
  );
  return facesOf(corners).setAttribute('color', new Float32BufferAttribute(colors, 3));
}

/** Without shadows, level ground is lit the same everywhere, and a tint is cheaper than a light. */
function walkedMaterial(settings: MapSettings, isLow: boolean): Surface {
  const map = groundTexture(settings, isLow ? 1024 : 2048);
  if (isLow) {
    map.minFilter = LinearMipmapNearestFilter;
    return new MeshBasicMaterial({ map, color: PALETTE.daylight });
  }
  map.anisotropy = 4;
  return new MeshLambertMaterial({ map });
}

export function groundOf(terrain: Terrain): Ground {
  return (x, z) => toFloat(terrain.heightAt(Math.round(x * ONE), Math.round(z * ONE)));
}

export function sceneryOf(
  settings: MapSettings,
  ground: Ground,
  isLow: boolean,
): Mesh<BufferGeometry, Surface>[] {
  const { blocks, halfSize, pads } = settings;
  const ornaments = isLow ? [] : [...cragParts(halfSize), ...weedParts(blocks, ground)];
  const props = geometryOf([...padParts(pads, ground), ...rimParts(halfSize), ...ornaments]);
  const solids = new Mesh(mergeGeometries([...blocks.map(wallsOf), props]), solidMaterial());
  const walked = new Mesh(walkedGeometry(blocks, halfSize), walkedMaterial(settings, isLow));
  solids.castShadow = solids.receiveShadow = walked.receiveShadow = true;
  return [solids, walked];
}

export function addScenery(view: ArenaView, ground: Ground): Mesh[] {
  const { scene, settings } = view;
  const scenery = sceneryOf(settings, ground, view.quality === 'low');
  scene.add(...scenery);
  scene.background = PALETTE.haze;
  scene.fog = new Fog(PALETTE.haze, 40, 85);
  addSunlight(view);
  return scenery;
}
