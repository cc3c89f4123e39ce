// Moves a character by sweeping its shape: up over any step, along, and down again.
// The engine's own controller now and then sticks on flat ground, misses steps, and slips on platforms.
/* oxlint-disable lockstep/no-inexact-operator, lockstep/no-inexact-math, lockstep/no-float -- IEEE 754 fixes the result of each operation here, so every engine agrees. */
import { cos } from '@lockstep-arena/shared';
import type { Body, Gait } from './body.ts';
import type { BodyRow } from './declarations.ts';
import { Rapier } from './engine.ts';
import { floatOf, floatVector } from './units.ts';

type Vector = Rapier.Vector;
type Hit = Rapier.ColliderShapeCastHit;

/** A character keeps this far from everything. */
const SKIN = 0.01;
/** How far to each side of an edge it looks for ground. */
const PROBE = 0.03;
const MAX_SLIDES = 3;
const UP: Readonly<Vector> = { x: 0, y: 1, z: 0 };
const ZERO: Readonly<Vector> = { x: 0, y: 0, z: 0 };

interface Landing {
  readonly at: Vector;
  readonly ground?: Rapier.Collider;
  readonly hasSlipped: boolean;
}

/** Has the coming step move a character by its velocity, as far as it can go. */
export function walk(world: Rapier.World, { rigid, collider }: Body, row: BodyRow, gait: Gait): void {
  const sweeper = new Sweeper(world, collider, gait);
  const wanted = floatVector({ x: row.vx, y: row.vy, z: row.vz });
  const start = sweeper.freed(rigid.translation());
  const lift = row.isGrounded && row.vy <= 0 ? floatOf(gait.stepHeight) : 0;

  let stride = sweeper.stride(start, wanted, lift);
  // What it stepped onto was too steep or too high.
  if (lift > 0 && stride.hasSlipped) stride = sweeper.stride(start, wanted, 0);
  const { at, ground, bumps, hitCeiling } = stride;
  for (const bump of bumps) shove(bump, wanted, collider.mass(), world.timestep);

  const carried = plus(ZERO, ground?.parent()?.velocityAtPoint(at) ?? ZERO, world.timestep);
  rigid.setNextKinematicTranslation(sweeper.slide(at, carried, [], ground));
  row.isGrounded = ground !== undefined;
  if (ground || hitCeiling) row.vy = 0;
}

/** Gives a dynamic body what it would get if the character ran into it and they went on together. */
function shove({ collider, normal1 }: Hit, wanted: Vector, mass: number, seconds: number): void {
  const other = collider.parent();
  if (!other?.isDynamic()) return;
  const normal = level(normal1);
  const closingSpeed = dot(other.linvel(), normal) - dot(wanted, normal) / seconds;
  const sharedMass = (mass * other.mass()) / (mass + other.mass());
  if (closingSpeed > 0) other.applyImpulse(plus(ZERO, normal, -closingSpeed * sharedMass), true);
}

class Sweeper {
  private readonly world: Rapier.World;
  private readonly collider: Rapier.Collider;
  private readonly rotation: Rapier.Rotation;
  private readonly filter: readonly [Rapier.QueryFilterFlags, number, Rapier.Collider];
  private readonly stepHeight: number;
  /** The least upward part of a normal that it can stand on. */
  private readonly minUp: number;

  constructor(world: Rapier.World, collider: Rapier.Collider, { stepHeight, maxSlope }: Gait) {
    this.world = world;
    this.collider = collider;
    this.rotation = collider.rotation();
    this.filter = [Rapier.QueryFilterFlags.EXCLUDE_SENSORS, collider.collisionGroups(), collider];
    this.stepHeight = floatOf(stepHeight);
    this.minUp = floatOf(cos(maxSlope)) - SKIN;
  }

  /** Steps out of what has moved into it. A dynamic body is the one that gives way. */
  freed(from: Vector): Vector {
    const { world, collider, rotation } = this;
    const overlapping: Rapier.Collider[] = [];
    world.intersectionsWithShape(
      from,
      rotation,
      collider.shape,
      (other) => overlapping.push(other) > 0,
      ...this.filter,
    );
    return overlapping.reduce((at, other) => {
      const contact = other.parent()?.isDynamic()
        ? null
        : other.contactShape(collider.shape, at, rotation, 0);
      return contact ? this.slide(at, plus(ZERO, contact.normal1, SKIN - contact.distance), [], other) : at;
    }, from);
  }

  stride(from: Vector, wanted: Vector, lift: number): Landing & { bumps: Hit[]; hitCeiling: boolean } {
    const rise = Math.max(0, wanted.y);
    const raised = this.slide(from, plus(ZERO, UP, lift + rise), []);
    const risen = raised.y - from.y;
    const bumps: Hit[] = [];
    const along = this.slide(raised, { ...wanted, y: 0 }, bumps);
    if (rise > 0) return { at: along, hasSlipped: false, bumps, hitCeiling: risen < rise / 2 };
    // It follows the ground down a slope or a step, if there is any within reach.
    const reach = Math.max(-wanted.y, lift, 2 * SKIN);
    const landing = this.land(along, risen + reach);
    const fallen = landing.ground || reach === -wanted.y ? landing : this.land(along, risen - wanted.y);
    return { ...fallen, bumps, hitCeiling: false };
  }

  /** Moves along what it meets, but is never led up what is too steep. */
  slide(from: Vector, by: Vector, hits: Hit[], ignored?: Rapier.Collider): Vector {
    let [at, rest] = [from, by];
    for (let left = MAX_SLIDES; left > 0; left--) {
      const hit = this.cast(at, rest, ignored);
      if (!hit) return plus(at, rest);
      hits.push(hit);
      const isWall = hit.normal1.y < this.minUp && by.y === 0;
      const normal = isWall ? level(hit.normal1) : hit.normal1;
      at = plus(plus(at, rest, hit.time_of_impact), normal, SKIN);
      rest = restAlong(rest, hit, normal);
      if (dot(rest, by) <= 0) break;
    }
    return at;
  }

  private land(from: Vector, depth: number): Landing {
    let [at, rest] = [from, plus(ZERO, UP, -depth)];
    for (let slips = 0; ; slips++) {
      const hit = this.cast(at, rest);
      if (!hit) return { at: plus(at, rest), hasSlipped: slips > 0 };
      at = plus(at, rest, hit.time_of_impact);
      // Wedged between steep faces, it stands too.
      if (hit.normal1.y >= this.minUp || this.isEdgeOfStep(hit) || slips === MAX_SLIDES)
        return { at: plus(at, UP, SKIN), ground: hit.collider, hasSlipped: slips > 0 };
      at = plus(at, hit.normal1, SKIN);
      rest = restAlong(rest, hit, hit.normal1);
    }
  }

  /** A round foot meets an edge at a steep angle, so this looks for ground on both sides of it. */
  private isEdgeOfStep({ witness1, normal1 }: Hit): boolean {
    return [-PROBE, PROBE].every((side) => {
      const ray = new Rapier.Ray(plus(plus(witness1, level(normal1), side), UP, PROBE), plus(ZERO, UP, -1));
      const hit = this.world.castRayAndGetNormal(ray, PROBE + this.stepHeight + SKIN, true, ...this.filter);
      return hit !== null && hit.normal.y >= this.minUp;
    });
  }

  private cast(from: Vector, by: Vector, ignored?: Rapier.Collider): Hit | null {
    if (dot(by, by) === 0) return null;
    const { world, collider, rotation } = this;
    return world.castShape(
      from,
      rotation,
      by,
      collider.shape,
      0,
      1,
      false,
      ...this.filter,
      ignored?.parent() ?? undefined,
    );
  }
}

/** What is left of a move after a hit, turned along the surface. */
function restAlong(move: Vector, hit: Hit, normal: Vector): Vector {
  const rest = plus(ZERO, move, 1 - hit.time_of_impact);
  return plus(rest, normal, -dot(rest, normal));
}

/** The level part of a direction, at length 1. */
function level({ x, z }: Vector): Vector {
  const size = Math.sqrt(x * x + z * z);
  return size > 0 ? { x: x / size, y: 0, z: z / size } : ZERO;
}

function plus(a: Vector, b: Vector, times = 1): Vector {
  return { x: a.x + b.x * times, y: a.y + b.y * times, z: a.z + b.z * times };
}

function dot(a: Vector, b: Vector): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
