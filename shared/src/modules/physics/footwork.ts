// How a character gets over the ground: along walls, up slopes and steps, and down again.
// The engine's own controller now and then sticks on flat ground, misses steps, and slips on platforms.
/* oxlint-disable lockstep/no-inexact-operator, lockstep/no-inexact-math, lockstep/no-float -- IEEE 754 fixes the result of each operation here, so every engine agrees. */
import { cos, degrees, type Vector } from '@lockstep-arena/shared';
import type { Walker } from './body.ts';
import { GRAZE, type Hit, MAX_SLIDES, SKIN, type Sweeper } from './sweeper.ts';
import { floatOf } from './units.ts';
import { alongSurface, cross, dot, level, plus, scaled, sizeOf, unit, UP } from './vectors.ts';

/** A step or a slope of exactly the limit is climbed, whatever the rounding. */
const STEP_MARGIN = 0.005;
const SLOPE_MARGIN = degrees(1) >> 1;
/** Even at a `maxSlope` of 90 degrees, a wall is no floor. */
const LEAST_UP = 0.05;
/** How far to the side of an edge it feels for ground. */
const NEAR_PROBE = 0.01;
/** The same, for a step whose edge is bevelled, as all on a height field are. */
const FAR_PROBES = [0.05, 0.1, 0.15, 0.2];
const STEP_TRIES = 5;

export interface Place {
  readonly at: Vector;
  readonly ground?: Hit;
}

export interface Stride extends Place {
  readonly walls: readonly Hit[];
}

export class Footwork {
  private readonly sweeper: Sweeper;
  private readonly stepHeight: number;
  /** The least upward part of a normal that it can stand on. */
  private readonly minUp: number;
  /** Of the steepest slope, as rise over run. */
  private readonly gradient: number;

  constructor(sweeper: Sweeper, { stepHeight, maxSlope }: Walker) {
    this.sweeper = sweeper;
    this.stepHeight = floatOf(stepHeight) + STEP_MARGIN;
    this.minUp = Math.max(LEAST_UP, floatOf(cos(maxSlope + SLOPE_MARGIN)));
    this.gradient = Math.sqrt(1 - this.minUp * this.minUp) / this.minUp;
  }

  isFloor(normal: Vector): boolean {
    return normal.y >= this.minUp;
  }

  /** A short level move from the ground. It follows the ground down, if there is any within reach. */
  stride(from: Vector, by: Vector): Stride {
    const plain = this.along(from, by);
    const stepped = plain.walls.some((wall) => this.isWithinStep(wall, from)) && this.stepUp(from, by, plain);
    if (stepped) return stepped;
    const reach = this.stepHeight + sizeOf(by) * this.gradient;
    const landing = this.fall(plain.at, plain.at.y - from.y + reach);
    return landing.ground ? { ...landing, walls: plain.walls } : plain;
  }

  /** A level move. It keeps its pace up a slope, and is never led up or down by anything steeper. */
  along(from: Vector, by: Vector, stance = from): Stride {
    const walls: Hit[] = [];
    let { at, rest, hit } = this.sweeper.advance(from, by);
    for (let slides = 0; hit && slides < MAX_SLIDES; slides++) {
      let move = level(rest);
      if (this.isFloor(hit.normal) && this.isWithinStep(hit, stance)) {
        move = plus(move, UP, hit.lack - dot(move, hit.normal) / hit.normal.y);
      } else if (-dot(unit(rest), hit.normal) < GRAZE) {
        move = plus(alongSurface(rest, hit.normal), hit.normal, hit.lack);
      } else {
        const normal = unit(level(hit.normal));
        const onward = alongSurface(move, normal);
        const isCornered = walls.some((wall) => dot(unit(onward), wall.normal) < -LEAST_UP);
        walls.push(hit);
        if (isCornered || dot(onward, by) <= 0) break;
        move = plus(onward, normal, hit.lack);
      }
      ({ at, rest, hit } = this.sweeper.advance(at, move));
    }
    return { at, walls };
  }

  /** Drops, and slips down what is too steep to stand on. */
  fall(from: Vector, depth: number): Place {
    let { at, rest, hit } = this.sweeper.advance(from, scaled(UP, -depth));
    let last: Vector | undefined;
    for (let slides = 0; hit && slides < MAX_SLIDES; slides++) {
      // Rising gets it little farther from an edge that it only grazes, such as that of the last floor tile.
      const rise = this.isFloor(hit.normal) ? hit.lack : hit.lack * hit.normal.y;
      if (this.canStandOn(hit, at)) return { at: plus(at, UP, rise), ground: hit };
      let move = alongSurface(rest, hit.normal);
      if (last && dot(unit(move), last) < -LEAST_UP) {
        const crease = unit(cross(last, hit.normal));
        // Wedged between two steep faces, it stands too.
        if (sizeOf(level(crease)) >= this.minUp) return { at, ground: hit };
        move = scaled(crease, dot(rest, crease));
      }
      last = hit.normal;
      ({ at, rest, hit } = this.sweeper.advance(at, plus(move, last, hit.lack)));
    }
    return { at };
  }

  /** Goes up, along and down. Under a lintel, it searches for a height that clears both that and the step. */
  private stepUp(from: Vector, by: Vector, plain: Stride): Stride | undefined {
    let best: Stride | undefined;
    let [tooLow, tooHigh, lift] = [0, this.stepHeight, this.stepHeight];
    for (let tries = 0; tries < STEP_TRIES && tooLow < tooHigh; tries++) {
      const raised = this.sweeper.advance(from, scaled(UP, lift)).at;
      const over = this.along(raised, by, from);
      const { at, hit } = this.sweeper.advance(over.at, scaled(UP, from.y - over.at.y - SKIN));
      const gain = dot(plus(at, (best ?? plain).at, -1), by) / dot(by, by);
      if (gain > LEAST_UP && hit && this.canStandOn(hit, at) && this.isWithinStep(hit, from))
        best = { at: plus(at, UP, hit.lack), ground: hit, walls: over.walls };
      if (over.walls.length === 0) break;
      if (over.walls.some(({ point }) => point.y > raised.y)) tooHigh = lift;
      else tooLow = lift;
      lift = (tooLow + tooHigh) / 2;
    }
    return best;
  }

  /** A round foot meets the edge of a step at a steep angle, so this feels for a floor beyond the edge. */
  private canStandOn(hit: Hit, at: Vector): boolean {
    if (this.isFloor(hit.normal)) return true;
    if (hit.normal.y <= 0 || !this.isWithinStep(hit, at)) return false;
    const inward = unit(level(scaled(hit.normal, -1)));
    const near = plus(plus(hit.point, inward, NEAR_PROBE), UP, 3 * NEAR_PROBE);
    if (this.floorUnder(near, 4 * NEAR_PROBE) !== undefined) return true;
    const floorsToward = (side: number): number[] =>
      FAR_PROBES.flatMap((far) => {
        const above = plus(plus(hit.point, inward, side * far), UP, this.stepHeight);
        return this.floorUnder(above, 2 * this.stepHeight) ?? [];
      });
    const top = floorsToward(1).find((y) => y >= hit.point.y);
    return top !== undefined && floorsToward(-1).some((bottom) => top - bottom <= this.stepHeight);
  }

  /** Whether a point is at most a step above the feet, or above the ground just before it. */
  private isWithinStep({ point, normal }: Hit, stance: Vector): boolean {
    if (point.y <= stance.y - this.sweeper.legs + this.stepHeight) return true;
    const before = plus(point, unit(level(normal)), NEAR_PROBE);
    return this.floorUnder(before, this.stepHeight + NEAR_PROBE * this.gradient) !== undefined;
  }

  /** Its height, if the first surface below a point can be stood on. */
  private floorUnder(point: Vector, depth: number): number | undefined {
    const surface = this.sweeper.surfaceUnder(point, depth);
    return surface && this.isFloor(surface.normal) ? surface.y : undefined;
  }
}
