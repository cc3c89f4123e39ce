// Light and debris. Each shape is one crowd, and all that flies comes from one pool.
import { addCrowd, type Crowd, type Place } from '@lockstep-arena/client';
import {
  AdditiveBlending,
  type BufferGeometry,
  type Color,
  MathUtils,
  MeshBasicMaterial,
  OctahedronGeometry,
} from 'three';
import type { ArenaView } from './arena-view.ts';
import { LIFT, LIGHT_SHAPES, slashShape } from './models/light-shapes.ts';
import { PALETTE } from './palette.ts';

type Shape = keyof typeof LIGHT_SHAPES | 'slash' | 'spark';

const SPARK_GRAVITY = 26;
/** Sparks leave this much of the pool to what carries meaning. */
const SHARE_FOR_SPARKS = 0.75;

class Particle {
  shape: Shape = 'spark';
  color = PALETTE.white;
  x = 0;
  y = 0;
  z = 0;
  vx = 0;
  vy = 0;
  vz = 0;
  fromRadius = 0;
  toRadius = 0;
  /** From 0 to 1. */
  age = 0;
  seconds = 0;
}

export class Effects {
  private readonly crowds: Record<Shape, Crowd>;
  /** The first `liveCount` are in use. */
  private readonly particles: Particle[];
  private liveCount = 0;

  constructor(view: ArenaView) {
    const { mode, slashArc } = view.settings;
    const capacity = view.quality === 'low' ? 200 : 1200;
    const soft = { vertexColors: true, transparent: true, depthWrite: false, toneMapped: false, fog: false };
    const light = new MeshBasicMaterial({ ...soft, blending: AdditiveBlending });
    const paint = new MeshBasicMaterial(soft);
    const halo = new MeshBasicMaterial({ ...soft, blending: AdditiveBlending, depthTest: false });
    const crowdOf = (geometry: BufferGeometry, material = light): Crowd =>
      addCrowd(view, geometry, material, 2 * capacity);
    this.crowds = {
      shadow: crowdOf(LIGHT_SHAPES.shadow(), paint),
      pool: crowdOf(LIGHT_SHAPES.pool()),
      // These are paint and not light, so that a warning keeps its colour on pale ground.
      disc: crowdOf(LIGHT_SHAPES.disc(), paint),
      ring: crowdOf(LIGHT_SHAPES.ring(), paint),
      wave: crowdOf(LIGHT_SHAPES.wave()),
      glow: crowdOf(LIGHT_SHAPES.glow(), halo),
      bubble: crowdOf(LIGHT_SHAPES.bubble()),
      slash: crowdOf(slashShape(MathUtils.degToRad(mode === 'horde' ? 360 : slashArc))),
      spark: crowdOf(new OctahedronGeometry(), new MeshBasicMaterial({ toneMapped: false })),
    };
    this.particles = Array.from({ length: capacity }, () => new Particle());
    view.onDraw(() => this.advance(view.elapsedSeconds));
  }

  /** Shows a shape for this draw only. */
  show(shape: Shape, place: Place, radius: number, color: Color, brightness = 1, facing = 0): void {
    const crowd = this.crowds[shape];
    const { next } = crowd;
    next.x = place.x;
    next.y = place.y + LIFT;
    next.z = place.z;
    next.length = next.height = next.width = radius;
    next.brightness = brightness;
    next.facing = facing;
    crowd.add(color);
  }

  /** Shows a shape that grows or shrinks as it fades. */
  flash(
    shape: Shape,
    place: Place,
    color: Color,
    fromRadius: number,
    toRadius: number,
    seconds: number,
  ): void {
    const particle = this.particles[this.liveCount];
    if (!particle) return;
    this.liveCount++;
    particle.shape = shape;
    particle.color = color;
    particle.x = place.x;
    particle.y = place.y;
    particle.z = place.z;
    particle.fromRadius = fromRadius;
    particle.toRadius = toRadius;
    particle.seconds = seconds;
    particle.age = 0;
  }

  sparks(place: Place, color: Color, count: number, speed: number): void {
    const limit = Math.min(this.liveCount + count, this.particles.length * SHARE_FOR_SPARKS);
    while (this.liveCount < limit) {
      const spark = this.particles[this.liveCount];
      const heading = Math.random() * 2 * Math.PI;
      const outward = speed * (0.3 + Math.random() * 0.7);
      this.flash('spark', place, color, 0.1 + Math.random() * 0.1, 0, 0.35 + Math.random() * 0.35);
      spark.vx = Math.cos(heading) * outward;
      spark.vy = speed * (0.4 + Math.random() * 0.8);
      spark.vz = Math.sin(heading) * outward;
    }
  }

  private advance(elapsedSeconds: number): void {
    const { particles } = this;
    for (let index = this.liveCount - 1; index >= 0; index--) {
      const particle = particles[index];
      const { shape, age, fromRadius, toRadius } = particle;
      const isSpark = shape === 'spark';
      const grown = isSpark ? age * age : 1 - (1 - age) ** 3;
      // Not through `show`: each float passed to it would be allocated.
      const crowd = this.crowds[shape];
      const { next } = crowd;
      next.x = particle.x;
      next.y = particle.y + LIFT;
      next.z = particle.z;
      next.length = next.height = next.width = fromRadius + (toRadius - fromRadius) * grown;
      next.brightness = isSpark ? 1.4 : (1 - age) ** 2;
      next.facing = 0;
      crowd.add(particle.color);
      if (isSpark) {
        particle.vy -= SPARK_GRAVITY * elapsedSeconds;
        particle.x += particle.vx * elapsedSeconds;
        particle.y += particle.vy * elapsedSeconds;
        particle.z += particle.vz * elapsedSeconds;
      }
      particle.age += elapsedSeconds / particle.seconds;
      if (particle.age < 1) continue;
      particles[index] = particles[--this.liveCount];
      particles[this.liveCount] = particle;
    }
  }
}
