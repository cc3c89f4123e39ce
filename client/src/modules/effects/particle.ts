import type { Crowd, Place } from '@lockstep-arena/client';
import type { Color, Material } from 'three';

/** Keeps a mark clear of the ground that it lies on. */
export const LIFT = 0.06;

/** What draws one shape. */
export type Stamp = Omit<Crowd, 'moveTo'>;

/** Lengths are in world units, angles in radians, and rates by the second. */
export type Particle = Omit<PooledParticle, 'start' | 'advance'>;

export class PooledParticle {
  x = 0;
  y = 0;
  z = 0;
  vx = 0;
  vy = 0;
  vz = 0;
  gravity = 0;
  /** Air slows it: at 1, to about a third in a second. */
  drag = 0;
  facing = 0;
  lean = 0;
  /** The rate at which `lean` grows. */
  tumble = 0;
  fromRadius = 1;
  toRadius = 1;
  /** 0 makes it fade, as all but solid shapes do at first. */
  brightness = 0;
  private crowd!: Stamp;
  private color!: Color;
  private seconds = 0;
  /** From 0 to 1. */
  private age = 0;

  start(crowd: Stamp, place: Place, color: Color, seconds: number): void {
    this.crowd = crowd;
    this.color = color;
    this.seconds = seconds;
    this.x = place.x;
    this.y = place.y;
    this.z = place.z;
    this.vx = this.vy = this.vz = this.gravity = this.drag = 0;
    this.facing = this.lean = this.tumble = this.age = 0;
    this.fromRadius = this.toRadius = 1;
    this.brightness = (crowd.mesh.material as Material).transparent ? 0 : 1;
  }

  /** Draws it and moves it on. Returns whether it has time left. */
  advance(elapsedSeconds: number): boolean {
    const { crowd, age, fromRadius, toRadius, brightness } = this;
    const { next } = crowd;
    // What fades does its growing early, while it can be seen.
    const grown = brightness ? age * age : 1 - (1 - age) ** 3;
    next.x = this.x;
    next.y = this.y + LIFT;
    next.z = this.z;
    next.length = next.height = next.width = fromRadius + (toRadius - fromRadius) * grown;
    next.brightness = brightness || (1 - age) ** 2;
    next.facing = this.facing;
    next.lean = this.lean;
    crowd.add(this.color);

    const kept = Math.exp(-this.drag * elapsedSeconds);
    const fall = this.gravity * elapsedSeconds;
    this.vx *= kept;
    this.vy = this.vy * kept - fall;
    this.vz *= kept;
    this.x += this.vx * elapsedSeconds;
    // At the step's mean speed, so that an arc is the same at any rate of draws.
    this.y += (this.vy + fall / 2) * elapsedSeconds;
    this.z += this.vz * elapsedSeconds;
    this.lean += this.tumble * elapsedSeconds;
    this.age += elapsedSeconds / this.seconds;
    return this.age < 1;
  }
}
