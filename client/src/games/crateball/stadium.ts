// The pitch's blocks, and the stands round them.
import { addCrowd, addMeshes, addSunlight, penOf, type View } from '@lockstep-arena/client';
import type { crateballGame } from '@lockstep-arena/shared/games/crateball/index.ts';
import type { Block } from '@lockstep-arena/shared/games/crateball/pitch.ts';
import * as THREE from 'three';

export type PitchView = View<typeof crateballGame>;

/** By team. */
export const COLORS = ['#ff6257', '#4db2ff'];
export const TINTS = [...COLORS, '#ffd45e', '#f4f1ff'].map((color) => new THREE.Color(color));
const [DUSK, STONE] = ['#3a3166', '#5d5a96'];
const FANS = 400;

function solid(geometry: THREE.BufferGeometry, color: string, map?: THREE.Texture): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color, map: map ?? null }));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** Fills SVG paths in turn, each with its colour. They are in world units, from the middle. */
export function painted(width: number, height: number, ...layers: [string, string][]): THREE.Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 32 * width, height: 32 * height });
  const pen = penOf(canvas);
  pen.setTransform(32, 0, 0, 32, 16 * width, 16 * height);
  for (const [fillStyle, path] of layers) Object.assign(pen, { fillStyle }).fill(new Path2D(path), 'evenodd');
  const texture = Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace });
  return Object.assign(texture, { anisotropy: 4, wrapS: THREE.MirroredRepeatWrapping });
}

/** The half at +x. The other is this one, turned round. */
function grassOf({ x, width, height, depth }: Block): THREE.Mesh {
  const plane = new THREE.PlaneGeometry(width, depth).rotateX(-Math.PI / 2).rotateY(x < 0 ? Math.PI : 0);
  const map = painted(
    width,
    depth,
    ['#3a9a70', 'M-99-99H99V99H-99'],
    ['#328c67', `M-14-99${'h2v198h-2z m4 0'.repeat(7)}`],
    [x < 0 ? '#8f4658' : '#2f62a0', 'M8-8A8 8 0 0 0 8 8H99V-8'],
    ['#d9f5e6', 'M-14-13h.1v26h-.1z M8-13h.2v26h-.2z M8-8A8 8 0 0 0 8 8v-.2A7.8 7.8 0 0 1 8-7.8z'],
    ['#d9f5e6', 'M-14-4A4 4 0 0 1-14 4v-.2A3.8 3.8 0 0 0-14-3.8z'],
    [DUSK, 'M12-99H99V99H12'],
  );
  return solid(plane.translate(0, height / 2, 0), 'white', map);
}

function goalOf({ x, y, depth }: Block, color: string): THREE.Object3D {
  const net = new THREE.CylinderGeometry(depth / 2, depth / 2, 4, 20, 5, true, 0, Math.PI).rotateZ(
    Math.PI / 2,
  );
  const arch = new THREE.TorusGeometry(depth / 2, 0.3, 8, 24, Math.PI).rotateY(Math.PI / 2);
  const netting = new THREE.MeshBasicMaterial({ color, wireframe: true });
  const frame = solid(arch.translate(-3 * Math.sign(x), -y, 0), color);
  return frame.add(new THREE.Mesh(net.translate(-Math.sign(x), -y, 0), netting));
}

function modelOf(block: Block): THREE.Object3D {
  const { kind, x, y, width, height, depth } = block;
  const color = x === 0 ? '#cdbfff' : COLORS[x < 0 ? 0 : 1];
  const slab = (level: number, thickness: number, inset = 0): THREE.BufferGeometry =>
    new THREE.BoxGeometry(width - inset, thickness, depth - inset).translate(0, level - y, 0);
  if (kind === 'floor') return grassOf(block);
  if (kind === 'goal') return goalOf(block, color);
  // Walls reach to the sky. Only their feet are drawn.
  if (kind === 'wall') return solid(slab(0.55, 1.1, 0.5), STONE).add(solid(slab(0.5, 1), color));
  const stripes = painted(2, 2, ['white', 'M-1-1h2v2h-2'], ['#0003', 'M0-1h1v2h-1']);
  if (kind === 'spinner')
    return solid(slab(y, height), '#ffd45e').add(
      solid(new THREE.CylinderGeometry(0.5, 0.6, height + 0.3), STONE),
    );
  return solid(gableOf(width, height, depth), '#e2c69c', stripes);
}

/** A box whose top is pinched to a ridge. `ExtrudeGeometry` would add 7 kB to the download. */
function gableOf(width: number, height: number, depth: number): THREE.BufferGeometry {
  const box = new THREE.BoxGeometry(width, height, depth);
  const { position, uv } = box.attributes;
  for (let corner = 0; corner < position.count; corner++) {
    if (position.getY(corner) > 0) position.setX(corner, 0);
    uv.setXY(corner, position.getX(corner) + width / 2, position.getZ(corner));
  }
  box.computeVertexNormals();
  return box;
}

export function addStadium(view: PitchView): void {
  view.scene.background = new THREE.Color(DUSK);
  view.scene.fog = new THREE.Fog(DUSK, 40, 75);
  addSunlight(view).sky.intensity = 2.2;
  addMeshes(view, 'blocks', modelOf);
  const tiers = [-2, -1, 1, 2, -3, -4, -5, 3].map((tier) => ({
    y: 0.9 * Math.abs(tier),
    z: 14.2 * Math.sign(tier) + 1.8 * tier,
  }));
  for (const { y, z } of tiers)
    view.scene.add(solid(new THREE.BoxGeometry(64, y, 1.8).translate(0, y / 2, z), STONE));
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
