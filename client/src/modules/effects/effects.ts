import { addCrowd, type Crowd, type Place, type View } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import { AdditiveBlending, type Camera, type Color, MeshBasicMaterial } from 'three';
import { LIFT, type Particle, PooledParticle, type Stamp } from './particle.ts';
import { type KitShape, kitShapes, type Shape } from './shapes.ts';

export interface EffectsOptions<Own extends string> {
  /** The game's own, beside the kit's. */
  readonly shapes?: Readonly<Record<Own, Shape>>;
  /** How many particles may live at once. */
  readonly capacity?: number;
}

/** Light and debris. Each shape is one crowd, and all that flies comes from one pool. */
export type Effects<Own extends string = never> = Pick<Pool<Own>, 'show' | 'flash' | 'sparks' | 'emit'>;

const SPARK_GRAVITY = 26;
/** Sparks leave this much of the pool to what carries meaning. */
const SHARE_FOR_SPARKS = 0.75;

/** The same crowd, with each copy stood up by a quarter turn about x, and then turned as the camera is. */
function towardCamera({ quaternion: turn }: Camera, crowd: Crowd): Stamp {
  const { mesh, next } = crowd;
  return {
    mesh,
    next,
    add(tint) {
      next.qx = (turn.x + turn.w) * Math.SQRT1_2;
      next.qy = (turn.y + turn.z) * Math.SQRT1_2;
      next.qz = (turn.z - turn.y) * Math.SQRT1_2;
      next.qw = (turn.w - turn.x) * Math.SQRT1_2;
      crowd.add(tint);
    },
  };
}

class Pool<Own extends string> {
  private readonly crowds = {} as Record<KitShape | Own, Stamp>;
  /** The first `liveCount` are in use. The last is never drawn: it is what a full pool hands out. */
  private readonly particles: PooledParticle[];
  private readonly capacity: number;
  private liveCount = 0;

  constructor(view: View, { shapes, capacity = view.quality === 'low' ? 200 : 1200 }: EffectsOptions<Own>) {
    const soft = { vertexColors: true, transparent: true, depthWrite: false, toneMapped: false, fog: false };
    const materials = {
      light: new MeshBasicMaterial({ ...soft, blending: AdditiveBlending }),
      halo: new MeshBasicMaterial({ ...soft, blending: AdditiveBlending, depthTest: false }),
      paint: new MeshBasicMaterial(soft),
      solid: new MeshBasicMaterial({ toneMapped: false }),
    };
    for (const [name, { geometry, look, isUpright }] of Object.entries<Shape>({
      ...kitShapes(),
      ...shapes,
    })) {
      const crowd = addCrowd(view, geometry, materials[look], 2 * capacity);
      this.crowds[name as Own] = isUpright ? towardCamera(view.camera, crowd) : crowd;
    }
    this.capacity = capacity;
    this.particles = Array.from({ length: capacity + 1 }, () => new PooledParticle());
    view.onDraw(() => this.advance(view.elapsedSeconds));
  }

  /** Shows a shape for this draw only. */
  show(shape: KitShape | Own, place: Place, radius: number, color: Color, brightness = 1, facing = 0): void {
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

  /** Starts a particle at rest, with radius 1. Set its fields at once, and do not keep it. */
  emit(shape: KitShape | Own, place: Place, color: Color, seconds: number): Particle {
    const particle = this.particles[this.liveCount];
    if (this.liveCount < this.capacity) this.liveCount++;
    particle.start(this.crowds[shape], place, color, seconds);
    return particle;
  }

  /** Shows a shape that grows or shrinks as it fades. */
  flash(
    shape: KitShape | Own,
    place: Place,
    color: Color,
    fromRadius: number,
    toRadius: number,
    seconds: number,
  ): void {
    const particle = this.emit(shape, place, color, seconds);
    particle.fromRadius = fromRadius;
    particle.toRadius = toRadius;
  }

  sparks(place: Place, color: Color, count: number, speed: number): void {
    const limit = Math.min(this.liveCount + count, this.capacity * SHARE_FOR_SPARKS);
    while (this.liveCount < limit) {
      const spark = this.emit('spark', place, color, 0.35 + Math.random() * 0.35);
      const heading = Math.random() * 2 * Math.PI;
      const outward = speed * (0.3 + Math.random() * 0.7);
      spark.fromRadius = 0.1 + Math.random() * 0.1;
      spark.toRadius = 0;
      spark.brightness = 1.4;
      spark.gravity = SPARK_GRAVITY;
      spark.vx = Math.cos(heading) * outward;
      spark.vy = speed * (0.4 + Math.random() * 0.8);
      spark.vz = Math.sin(heading) * outward;
    }
  }

  private advance(elapsedSeconds: number): void {
    const { particles } = this;
    for (let index = this.liveCount - 1; index >= 0; index--) {
      const particle = particles[index];
      if (particle.advance(elapsedSeconds)) continue;
      particles[index] = particles[--this.liveCount];
      particles[this.liveCount] = particle;
    }
  }
}

export function addEffects<G extends Game, Own extends string = never>(
  view: View<G>,
  options: EffectsOptions<Own> = {},
): Effects<Own> {
  return new Pool(view as object as View, options);
}
