// Arithmetic on the engine's vectors.
/* oxlint-disable lockstep/no-inexact-operator, lockstep/no-inexact-math -- IEEE 754 fixes the result of each operation here, so every engine agrees. */
import type { Vector } from '@lockstep-arena/shared';
import type { Rapier } from './engine.ts';
import { floatVector } from './units.ts';

export const ZERO: Readonly<Vector> = { x: 0, y: 0, z: 0 };
export const UP: Readonly<Vector> = { x: 0, y: 1, z: 0 };

export function plus(a: Vector, b: Vector, times = 1): Vector {
  return { x: a.x + b.x * times, y: a.y + b.y * times, z: a.z + b.z * times };
}

export function scaled(vector: Vector, times: number): Vector {
  return plus(ZERO, vector, times);
}

export function dot(a: Vector, b: Vector): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function cross(a: Vector, b: Vector): Vector {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

export function sizeOf(vector: Vector): number {
  return Math.sqrt(dot(vector, vector));
}

/** At length 1, or zero. */
export function unit(vector: Vector): Vector {
  const size = sizeOf(vector);
  return size > 0 ? scaled(vector, 1 / size) : ZERO;
}

export function level({ x, z }: Vector): Vector {
  return { x, y: 0, z };
}

/** The part of a move that lies along a surface. */
export function alongSurface(move: Vector, normal: Vector): Vector {
  return plus(move, normal, -dot(move, normal));
}

export function turned(vector: Vector, turn: Rapier.Rotation): Vector {
  const once = cross(turn, vector);
  return plus(plus(vector, once, 2 * turn.w), cross(turn, once), 2);
}

/** A cast from a line between the cells of a height field can miss it. One from this much aside does not. */
export function offSeams(start: Vector): Vector {
  return plus(start, floatVector({ x: 0x40, y: 0, z: 0x1b }));
}
