// Shapes made of light. They fade by their vertices' colours, so they need no texture. Each has radius 1.
import { type BufferGeometry, Float32BufferAttribute, MathUtils, RingGeometry } from 'three';
import { CAMERA_PITCH_DEGREES } from '../arena-view.ts';

/** Lies flat, centred on +x. `strength` takes the radius, and how far round the arc a point is from 0 to 1. */
function fan(
  innerRadius: number,
  bands: number,
  segments: number,
  arc: number,
  strength: (radius: number, along: number) => number,
): BufferGeometry {
  const geometry = new RingGeometry(innerRadius, 1, segments, bands, -arc / 2, arc);
  const colors = Array.from({ length: geometry.attributes.position.count }, (_, index) => {
    const radius = MathUtils.lerp(innerRadius, 1, Math.floor(index / (segments + 1)) / bands);
    return [1, 1, 1, strength(radius, (index % (segments + 1)) / segments)];
  });
  return geometry.setAttribute('color', new Float32BufferAttribute(colors.flat(), 4)).rotateX(-Math.PI / 2);
}

const TURN = 2 * Math.PI;
/** Keeps a mark clear of the ground that it lies on. */
export const LIFT = 0.06;

function softSpot(): BufferGeometry {
  return fan(0, 3, 12, TURN, (radius) => 0.6 * (1 - radius) ** 2);
}

/** The camera never turns, so a shape can be made to face it once and for all. */
function upright(geometry: BufferGeometry): BufferGeometry {
  return geometry.rotateX(MathUtils.degToRad(90 - CAMERA_PITCH_DEGREES));
}

export const LIGHT_SHAPES = {
  glow: () => upright(softSpot()),
  bubble: () => upright(fan(0.5, 3, 28, TURN, (radius) => 0.7 * (2 * radius - 1) ** 3)),
  pool: softSpot,
  disc: () => fan(0, 1, 32, TURN, (radius) => 0.15 + 0.25 * radius),
  ring: () => fan(0.92, 1, 40, TURN, () => 0.8),
  wave: () => fan(0.55, 3, 40, TURN, (radius) => 0.8 * ((radius - 0.55) / 0.45) ** 2),
  shadow: () => fan(0, 2, 12, TURN, (radius) => 0.55 * (1 - radius ** 3)),
};

/** The sweep of a blade, brightest at its edge and where it ends. */
export function slashShape(arc: number): BufferGeometry {
  return fan(0.35, 3, 24, arc, (radius, along) => radius ** 3 * (1 - along * 0.9));
}
