// Sweeps a character's shape among the bodies near it. It hovers a little off them, so their seams never catch it.
/* oxlint-disable lockstep/no-inexact-operator, lockstep/no-float -- IEEE 754 fixes the result of each operation here, so every engine agrees. */
import type { Vector } from '@lockstep-arena/shared';
import { type Body, PLACE } from './body.ts';
import { Rapier } from './engine.ts';
import {
  alongSurface,
  dot,
  level,
  offSeams,
  plus,
  scaled,
  sizeOf,
  turned,
  unit,
  UP,
  ZERO,
} from './vectors.ts';

/** How far it keeps from everything. */
export const SKIN = 0.01;
/** A gap that is this near to right is left alone, so the engine's rounding never makes it tremble. */
const SLACK = 0.002;
/** It looks this far past the end of a move, for what it would come too close to. */
const LOOKAHEAD = 0.05;
/** A centre that is this near to a floor was meant to stand on it. */
const ON_FLOOR = 0.05;
const FAR_BELOW = 100;
const MAX_CASTS = 3;
/** The engine cannot measure a small gap to a body that reaches farther. */
const LARGEST_MEASURED = 16;
/** What it meets at a smaller sine than this, such as a ceiling just above it, is not in its way. */
export const GRAZE = 0.03;
export const MAX_SLIDES = 4;

export interface Hit {
  readonly body: Body;
  readonly point: Vector;
  readonly normal: Vector;
  /** How much closer than `SKIN` the character is. */
  readonly lack: number;
}

export interface Advance {
  readonly at: Vector;
  /** What is left of the move. */
  readonly rest: Vector;
  readonly hit?: Hit;
}

export class Sweeper {
  /** From its centre down to the ground that it stands on. */
  readonly legs: number;
  readonly obstacles: readonly Body[];
  private readonly reach: number;
  private readonly shape: Rapier.Shape;
  private readonly rotation: Rapier.Rotation;

  constructor({ collider, reach }: Body, obstacles: readonly Body[]) {
    const centre = collider.translation();
    const sole = collider.projectPoint(plus(centre, UP, -FAR_BELOW), true)?.point ?? centre;
    this.legs = centre.y - sole.y + SKIN;
    this.obstacles = obstacles;
    this.reach = reach;
    this.shape = collider.shape;
    this.rotation = collider.rotation();
  }

  /** Goes straight, as far as it can. */
  advance(from: Vector, by: Vector, obstacles = this.obstacles): Advance {
    const [length, direction] = [sizeOf(by), unit(by)];
    let travel = length;
    let hit: Hit | undefined;
    for (const body of length > 0 ? obstacles : []) {
      if (!this.mayMeet(body, from, direction, length + LOOKAHEAD)) continue;
      const found = this.cast(body, from, direction, length + LOOKAHEAD);
      if (!found) continue;
      const steepness = -dot(found.normal, direction);
      // A dynamic body may lie right on it.
      if (steepness <= (body.type === 'dynamic' ? GRAZE : 0)) continue;
      const gap = found.distance * steepness;
      const free = gap > SKIN + SLACK ? (gap - SKIN) / steepness : 0;
      if (free >= travel) continue;
      travel = free;
      hit = { body, point: found.point, normal: found.normal, lack: gap < SKIN - SLACK ? SKIN - gap : 0 };
    }
    return { at: plus(from, direction, travel), rest: scaled(direction, length - travel), hit };
  }

  /** Goes on along whatever it meets. `hit` is the first of those. */
  slide(from: Vector, by: Vector, obstacles = this.obstacles): { at: Vector; hit?: Hit } {
    const first = this.advance(from, by, obstacles);
    let { at, rest, hit } = first;
    for (let slides = 1; hit && slides < MAX_SLIDES; slides++) {
      const move = alongSurface(rest, hit.normal);
      if (dot(move, by) <= 0) break;
      ({ at, rest, hit } = this.advance(at, plus(move, hit.normal, hit.lack), obstacles));
    }
    return { at, hit: first.hit };
  }

  /** Steps out of what it overlaps. A dynamic body is the one that gives way. */
  freed(from: Vector): Vector {
    let at = from;
    for (const body of this.obstacles) {
      if (body.type === 'dynamic') continue;
      // A mesh tells of one triangle at a time.
      for (let tries = 0; tries < MAX_SLIDES; tries++) {
        const way = this.wayOutOf(body, at);
        if (!way) break;
        const others = this.obstacles.filter((other) => other !== body && other.type !== 'dynamic');
        at = this.slide(at, way, others).at;
      }
    }
    return at;
  }

  /** The first surface below a point, within `depth`. There is none if the point is inside something. */
  surfaceUnder(
    point: Vector,
    depth: number,
    obstacles = this.obstacles,
  ): { y: number; normal: Vector } | undefined {
    let nearest: { timeOfImpact: number; normal: Vector } | undefined;
    for (const { collider, isHeightField } of obstacles) {
      const ray = new Rapier.Ray(isHeightField ? offSeams(point) : point, scaled(UP, -1));
      nearest = collider.castRayAndGetNormal(ray, nearest?.timeOfImpact ?? depth, true) ?? nearest;
    }
    return nearest?.timeOfImpact ? { y: point.y - nearest.timeOfImpact, normal: nearest.normal } : undefined;
  }

  /** By the balls round both. Most casts would miss, and each costs several calls to the engine. */
  private mayMeet(body: Body, from: Vector, direction: Vector, length: number): boolean {
    const toBody = plus(plus(body.vectorAt(PLACE), body.stride), from, -1);
    const nearest = Math.max(0, Math.min(length, dot(toBody, direction)));
    return sizeOf(plus(toBody, direction, -nearest)) <= body.reach + this.reach + LOOKAHEAD;
  }

  private wayOutOf(body: Body, at: Vector): Vector | undefined {
    if (body.isHeightField) {
      // The engine cannot measure an overlap with one, but the way out is always up.
      const height = 2 * this.legs;
      const found = this.cast(body, plus(at, UP, height), scaled(UP, -1), height);
      return found && found.distance > 0 ? scaled(UP, height - found.distance + SKIN) : undefined;
    }
    const contact = body.collider.contactShape(this.shape, plus(at, body.stride, -1), this.rotation, 0);
    if (!contact) return undefined;
    // A level's marker puts its centre right on the floor. From there, the engine's way out of a mesh may be down.
    const floor = body.type === 'fixed' && this.surfaceUnder(plus(at, UP, ON_FLOOR), 2 * ON_FLOOR, [body]);
    return floor ? scaled(UP, floor.y + this.legs - at.y) : scaled(contact.normal1, SKIN - contact.distance);
  }

  private cast(
    { collider, stride, reach, width, isHeightField }: Body,
    from: Vector,
    direction: Vector,
    length: number,
  ): { distance: number; point: Vector; normal: Vector } | undefined {
    const { shape, rotation } = this;
    const start = isHeightField ? offSeams(from) : plus(from, stride, -1);
    const placeAt = (distance: number): Vector => plus(start, direction, distance);
    // The engine can miss a height field's cells beyond the next.
    const longest = isHeightField ? width / sizeOf(level(direction)) : length;
    for (let distance = 0, casts = 1; distance < length; casts++) {
      const span = Math.min(length - distance, longest);
      const found = collider.castShape(ZERO, shape, placeAt(distance), rotation, direction, 0, span, false);
      if (!found) {
        distance += longest;
        continue;
      }
      distance += found.time_of_impact;
      // Now and then the engine stops short, at what the shape only passes close by.
      const isSure = casts === MAX_CASTS || isHeightField || reach > LARGEST_MEASURED;
      // It can also misjudge shapes that touch exactly, so it is asked again from just before.
      const isNear = (back: number): boolean =>
        collider.contactShape(shape, placeAt(distance - back), rotation, SLACK + back) !== null;
      if (!isSure && !isNear(0) && !isNear(SLACK)) continue;
      // It answers in the obstacle's own space.
      const turn = collider.rotation();
      const point = plus(plus(collider.translation(), stride), turned(found.witness1, turn));
      return { distance, point, normal: turned(found.normal1, turn) };
    }
    return undefined;
  }
}
