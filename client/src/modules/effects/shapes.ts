// Light fades by its vertices' colours, so it needs no texture. Each shape has radius 1.
import {
  type BufferGeometry,
  Float32BufferAttribute,
  MathUtils,
  OctahedronGeometry,
  RingGeometry,
} from 'three';

export interface Shape {
  readonly geometry: BufferGeometry;
  /** `light` adds to what is behind it, and `halo` does so over everything. `paint` and `solid` cover it. */
  readonly look: 'light' | 'halo' | 'paint' | 'solid';
  /** Turns what lies flat to face the camera. */
  readonly isUpright?: boolean;
}

interface FanSize {
  readonly innerRadius?: number;
  readonly bands?: number;
  readonly segments: number;
  /** In radians. */
  readonly arc?: number;
}

/** Lies flat, centred on +x. `strength` takes the radius, and how far round the arc a point is from 0 to 1. */
export function fan(
  { innerRadius = 0, bands = 3, segments, arc = 2 * Math.PI }: FanSize,
  strength: (radius: number, along: number) => number,
): BufferGeometry {
  const geometry = new RingGeometry(innerRadius, 1, segments, bands, -arc / 2, arc);
  const colors = Array.from({ length: geometry.attributes.position.count }, (_, index) => {
    const radius = MathUtils.lerp(innerRadius, 1, Math.floor(index / (segments + 1)) / bands);
    return [1, 1, 1, strength(radius, (index % (segments + 1)) / segments)];
  });
  return geometry.setAttribute('color', new Float32BufferAttribute(colors.flat(), 4)).rotateX(-Math.PI / 2);
}

export type KitShape = 'shadow' | 'pool' | 'disc' | 'ring' | 'wave' | 'glow' | 'bubble' | 'spark';

export function kitShapes(): Record<KitShape, Shape> {
  const spot = fan({ segments: 12 }, (radius) => 0.6 * (1 - radius) ** 2);
  const shadow = fan({ bands: 2, segments: 12 }, (radius) => 0.55 * (1 - radius ** 3));
  const disc = fan({ bands: 1, segments: 32 }, (radius) => 0.15 + 0.25 * radius);
  const ring = fan({ innerRadius: 0.92, bands: 1, segments: 40 }, () => 0.8);
  const wave = fan({ innerRadius: 0.55, segments: 40 }, (radius) => 0.8 * ((radius - 0.55) / 0.45) ** 2);
  const bubble = fan({ innerRadius: 0.5, segments: 28 }, (radius) => 0.7 * (2 * radius - 1) ** 3);
  return {
    shadow: { geometry: shadow, look: 'paint' },
    pool: { geometry: spot, look: 'light' },
    // These are paint and not light, so that a warning keeps its colour on pale ground.
    disc: { geometry: disc, look: 'paint' },
    ring: { geometry: ring, look: 'paint' },
    wave: { geometry: wave, look: 'light' },
    glow: { geometry: spot, look: 'halo', isUpright: true },
    bubble: { geometry: bubble, look: 'light', isUpright: true },
    spark: { geometry: new OctahedronGeometry(), look: 'solid' },
  };
}
