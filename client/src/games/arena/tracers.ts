// A tracer leaves the drawn gun at once, and flies slowly until the real shot has caught up with it.
import type { Place } from '@lockstep-arena/client';
import { Vector3 } from 'three';
import type { Ground } from './arena-view.ts';

/** Of a real shot's speed. The rest of that speed closes the gap. */
const PACE = 0.6;
/** By now the real shot has come, or was never fired. */
const LONGEST_WAIT_SECONDS = 0.8;

interface Tracer {
  readonly place: Vector3;
  readonly facing: number;
  /** The real shot's id, once it shows, and from there to where it is drawn. */
  shot: number | undefined;
  readonly gap: Vector3;
  isInWall: boolean;
  seconds: number;
}

export class Tracers {
  /** Oldest first. */
  readonly all: Tracer[] = [];
  private readonly shotSpeed: number;
  private readonly ground: Ground;
  private newestShot = 0;

  /** The speed is in units a second. */
  constructor(shotSpeed: number, ground: Ground) {
    this.shotSpeed = shotSpeed;
    this.ground = ground;
  }

  fire(muzzle: Place, facing: number): void {
    const place = new Vector3().copy(muzzle);
    this.all.push({ place, facing, shot: undefined, gap: new Vector3(), isInWall: false, seconds: 0 });
  }

  advance(elapsedSeconds: number): void {
    const travel = this.shotSpeed * elapsedSeconds;
    for (const tracer of this.all) {
      const { place, facing, gap } = tracer;
      tracer.seconds += elapsedSeconds;
      tracer.isInWall ||= this.ground(place.x, place.z) > place.y;
      gap.setLength(Math.max(0, gap.length() - travel * (1 - PACE)));
      place.x += Math.cos(facing) * travel * PACE;
      place.z += Math.sin(facing) * travel * PACE;
    }
    while (this.all[0]?.seconds > LONGEST_WAIT_SECONDS * (this.all[0]?.shot ? 2 : 1)) this.all.shift();
  }

  /** Moves `place`, where one of the player's real shots is, to where it should be drawn. */
  merge(shot: number, place: Vector3): void {
    const adopted = this.adopt(shot);
    if (adopted && !adopted.isInWall) adopted.gap.subVectors(adopted.place, place);
    const tracer = this.all.find((each) => each.shot === shot);
    if (tracer) place.add(tracer.gap);
  }

  /** Gives a new shot of the player's the oldest tracer that is waiting. From then on only the shot shows. */
  adopt(shot: number): Tracer | undefined {
    if (shot <= this.newestShot) return undefined;
    this.newestShot = shot;
    const tracer = this.all.find((each) => each.shot === undefined);
    if (tracer) tracer.shot = shot;
    return tracer;
  }
}
