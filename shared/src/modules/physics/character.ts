// One tick of a character: its own move among bodies that stand still, and then what their motion does to it.
/* oxlint-disable lockstep/no-inexact-operator, lockstep/no-inexact-math, lockstep/no-float -- IEEE 754 fixes the result of each operation here, so every engine agrees. */
import type { Vector } from '@lockstep-arena/shared';
import type { Body, Character } from './body.ts';
import type { BodyRow } from './declarations.ts';
import { Footwork, type Stride } from './footwork.ts';
import { type Hit, SKIN, Sweeper } from './sweeper.ts';
import { floatOf, floatVector, rounded, wordOf } from './units.ts';
import { cross, dot, level, plus, scaled, sizeOf, unit, UP, ZERO } from './vectors.ts';

/** A longer move over the ground is made in parts, so that each meets one stair at most. */
const LONGEST_STRIDE = 0.25;
const MAX_STRIDES = 16;

/** How far from its centre a character may meet something in this tick. */
export function rangeOf({ reach, walker }: Character, row: BodyRow): number {
  return (
    reach + floatOf(walker.stepHeight) + 2 * sizeOf(velocityOf(row)) + sizeOf(walker.drift) + LONGEST_STRIDE
  );
}

/** Works out where the coming step takes a character. */
export function walk(body: Character, row: BodyRow, obstacles: readonly Body[], seconds: number): Vector {
  const { walker } = body;
  const sweeper = new Sweeper(body, obstacles);
  const footwork = new Footwork(sweeper, walker);
  const start = body.rigid.translation();
  const wanted = velocityOf(row);

  const free = sweeper.freed(start);
  const risen = wanted.y > 0 ? sweeper.slide(free, scaled(UP, wanted.y)) : { at: free };
  const own = travel(footwork, risen.at, wanted, row.isGrounded);
  if (risen.hit && risen.at.y - free.y < wanted.y / 2) row.vy = 0;
  const walls = new Map(own.walls.map((wall) => [wall.body, wall]));
  for (const wall of walls.values()) shove(wall, wanted, body.collider.mass(), seconds);
  body.stride = plus(own.at, start, -1);

  const feet = plus(own.at, UP, -sweeper.legs);
  let ground = own.ground?.body;
  let carry = ground ? motionOf(ground, feet, seconds) : walker.drift;
  const touched = [...walls.keys(), ground, risen.hit?.body];
  for (const other of obstacles) {
    if (other.type !== 'kinematic' || other === own.ground?.body) continue;
    const { rest, hit } = sweeper.advance(own.at, plus(carry, motionOf(other, own.at, seconds), -1), [other]);
    if (!hit) continue;
    carry = plus(carry, hit.normal, -dot(rest, hit.normal));
    touched.push(other);
    if (footwork.isFloor(hit.normal)) ground = other;
  }
  const fixed = obstacles.filter(({ type }) => type === 'fixed');
  const carried = sweeper.slide(own.at, carry, fixed);

  row.isGrounded = ground !== undefined;
  // In the air, it keeps the speed of what it last stood on.
  row.vy = ground ? 0 : row.vy + wordOf(walker.drift.y);
  walker.drift = ground ? motionOf(ground, feet, seconds) : carried.hit ? ZERO : level(walker.drift);
  body.bumped = touched.filter((other) => other !== undefined);
  // Its row then holds its place exactly, and a prediction starts from the very same.
  return rounded(carried.at);
}

function velocityOf({ vx, vy, vz }: BodyRow): Vector {
  return floatVector({ x: vx, y: vy, z: vz });
}

/** All of a move but its rise. */
function travel(footwork: Footwork, from: Vector, wanted: Vector, wasGrounded: boolean): Stride {
  const by = level(wanted);
  const parts = Math.min(MAX_STRIDES, Math.ceil(sizeOf(by) / LONGEST_STRIDE)) || 1;
  const walls: Hit[] = [];
  let stride: Stride = { at: from, walls };
  let isWalking = wasGrounded && wanted.y <= 0;
  for (let part = 0; part < parts; part++) {
    const move = scaled(by, 1 / parts);
    stride = isWalking ? footwork.stride(stride.at, move) : footwork.along(stride.at, move);
    isWalking = stride.ground !== undefined;
    walls.push(...stride.walls);
  }
  if (isWalking || wanted.y > 0) return { ...stride, walls };
  const landing = footwork.fall(stride.at, Math.max(-wanted.y, SKIN));
  return { ...(landing.ground || wanted.y < -SKIN ? landing : footwork.fall(stride.at, -wanted.y)), walls };
}

/** How far a point that is fixed to a body goes in this tick. On one that spins, that is an arc. */
function motionOf({ rigid, type, stride }: Body, point: Vector, seconds: number): Vector {
  if (type === 'fixed' || type === 'character') return stride;
  const turn = scaled(rigid.angvel(), seconds);
  let term = plus(point, rigid.worldCom(), -1);
  let motion = scaled(rigid.linvel(), seconds);
  for (let order = 1; order <= 4; order++) {
    term = scaled(cross(turn, term), 1 / order);
    motion = plus(motion, term);
  }
  return motion;
}

/** Gives a dynamic body what it would get if the character ran into it and they went on together. */
function shove({ body: { rigid, type }, normal }: Hit, wanted: Vector, mass: number, seconds: number): void {
  if (type !== 'dynamic') return;
  const outward = unit(level(normal));
  const closingSpeed = dot(rigid.linvel(), outward) - dot(wanted, outward) / seconds;
  const sharedMass = (mass * rigid.mass()) / (mass + rigid.mass());
  if (closingSpeed > 0) rigid.applyImpulse(scaled(outward, -closingSpeed * sharedMass), true);
}
