// Paints the map as seen from above. The floor and the top of every block show their part of it.
import { penOf } from '@lockstep-arena/client';
import type { Block, MapSettings } from '@lockstep-arena/shared/games/arena/index.ts';
import { toFloat } from '@lockstep-arena/shared';
import { CanvasTexture, SRGBColorSpace } from 'three';
import { PALETTE } from '../palette.ts';
import { scatter } from './parts.ts';

type Brush = CanvasRenderingContext2D;

const TILE = 2;
const CRACKED_SHARE = 0.12;
const RISE_ANGLES = { east: 0, south: Math.PI / 2, west: Math.PI, north: -Math.PI / 2 };

/** Higher ground is lighter and warmer, so that height reads at a glance. */
function colorAt(height: number): string {
  const { floor, terrace, tower } = PALETTE;
  const [low, high] = height <= 2 ? [floor, terrace] : [terrace, tower];
  return low
    .clone()
    .lerp(high, height <= 2 ? height / 2 : Math.min(1, height / 2 - 1))
    .getStyle();
}

function boundsOf({ minX, minZ, maxX, maxZ }: Block, inset = 0): [number, number, number, number] {
  return [minX + inset, minZ + inset, maxX - minX - 2 * inset, maxZ - minZ - 2 * inset];
}

function paintCrack(brush: Brush, x: number, z: number): void {
  brush.beginPath();
  for (let step = 0; step < 4; step++) brush.lineTo(x + 0.4 + scatter(x + step, z) * 0.6, z + step * 0.33);
  brush.stroke();
}

function paintTiles(brush: Brush, [left, top, width, depth]: number[]): void {
  brush.strokeStyle = '#10102c24';
  brush.lineWidth = 0.06;
  for (let x = left; x < left + width; x += TILE) {
    for (let z = top; z < top + depth; z += TILE) {
      const tile = [x, z, Math.min(TILE, left + width - x), Math.min(TILE, top + depth - z)] as const;
      brush.fillStyle = `rgb(255 255 255 / ${scatter(x, z) ** 2 * 0.08})`;
      brush.fillRect(...tile);
      brush.strokeRect(...tile);
      if (scatter(z, x) < CRACKED_SHARE) paintCrack(brush, x, z);
    }
  }
}

function paintCircles(brush: Brush, style: string, widthsByRadius: [number, number][]): void {
  brush.strokeStyle = style;
  for (const [radius, width] of widthsByRadius) {
    brush.lineWidth = width;
    brush.beginPath();
    brush.arc(0, 0, radius, 0, 2 * Math.PI);
    brush.stroke();
  }
}

function paintRamp(brush: Brush, block: Block): void {
  const [left, top, width, depth] = boundsOf(block);
  const isAlongX = block.rises === 'east' || block.rises === 'west';
  const [run, span] = isAlongX ? [width, depth] : [depth, width];
  brush.save();
  brush.translate(left + width / 2, top + depth / 2);
  brush.rotate(RISE_ANGLES[block.rises]);
  const shades = brush.createLinearGradient(-run / 2, 0, run / 2, 0);
  shades.addColorStop(0, colorAt(toFloat(block.low) + 0.4));
  shades.addColorStop(1, colorAt(toFloat(block.top)));
  brush.fillStyle = shades;
  brush.fillRect(-run / 2, -span / 2, run, span);
  brush.strokeStyle = '#fff0d24d';
  brush.lineWidth = 0.2;
  brush.beginPath();
  for (let along = 0.7 - run / 2; along < run / 2 - 1; along += 1.3) {
    brush.moveTo(along, -span / 4);
    brush.lineTo(along + 0.6, 0);
    brush.lineTo(along, span / 4);
  }
  brush.stroke();
  brush.restore();
}

function paintTop(brush: Brush, block: Block): void {
  if (block.kind === 'ramp') {
    paintRamp(brush, block);
  } else {
    brush.fillStyle = block.kind === 'cover' ? PALETTE.coverTop.getStyle() : colorAt(toFloat(block.top));
    brush.fillRect(...boundsOf(block));
  }
  if (block.kind === 'platform') paintTiles(brush, boundsOf(block));
  brush.strokeStyle = '#fff3dc73';
  brush.lineWidth = 0.16;
  brush.strokeRect(...boundsOf(block, 0.08));
}

export function groundTexture({ halfSize, blocks }: MapSettings, sizePx: number): CanvasTexture {
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = sizePx;
  const brush = penOf(canvas);
  const scale = sizePx / (2 * halfSize);
  const floor = [-halfSize, -halfSize, 2 * halfSize, 2 * halfSize] as const;
  brush.setTransform(scale, 0, 0, scale, sizePx / 2, sizePx / 2);

  const shades = brush.createRadialGradient(0, 0, halfSize * 0.3, 0, 0, halfSize * 1.5);
  shades.addColorStop(0, colorAt(0));
  shades.addColorStop(1, PALETTE.haze.getStyle());
  brush.fillStyle = shades;
  brush.fillRect(...floor);
  paintTiles(brush, [...floor]);
  paintCircles(brush, '#9fd8ff1f', [
    [halfSize * 0.43, 0.9],
    [halfSize * 0.47, 0.12],
    [halfSize * 0.92, 0.2],
  ]);

  // A soft shade round the foot of each block seats it on the floor, even with shadows off.
  brush.save();
  brush.shadowColor = brush.fillStyle = PALETTE.shadow.getStyle();
  brush.shadowBlur = scale * 1.3;
  for (const block of blocks) brush.fillRect(...boundsOf(block));
  brush.restore();
  for (const block of blocks) paintTop(brush, block);
  paintCircles(brush, '#ffe9bd59', [
    [1.9, 0.12],
    [3.9, 0.45],
    [4.5, 0.1],
  ]);

  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  texture.matrixAutoUpdate = false;
  return texture;
}
