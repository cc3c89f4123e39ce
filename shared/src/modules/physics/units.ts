// Between the rules' integers and the engine's floats.
/* oxlint-disable lockstep/no-inexact-operator, lockstep/no-inexact-math, lockstep/no-float -- IEEE 754 fixes the result of each operation here, so every engine agrees. */
import { type Angle, clamp, type Fixed, FULL_TURN, ONE, type Vector } from '@lockstep-arena/shared';
import type { Rapier } from './engine.ts';
import type { Rotation } from './rotations.ts';

const LARGEST = 0x7fffffff;
const RADIANS_PER_ANGLE = (2 * Math.PI) / FULL_TURN;

export function floatOf(value: Fixed): number {
  return value / ONE;
}

export function radiansOf(angle: Angle): number {
  return angle * RADIANS_PER_ANGLE;
}

/** What a float is multiplied by to become a word, and a word divided by to become a float. */
export interface Scales {
  readonly speed: number;
  readonly spin: number;
  readonly secondsPerTick: number;
}

export function scalesAt(ticksPerSecond: number): Scales {
  return {
    speed: ONE / ticksPerSecond,
    spin: 1 / radiansOf(ticksPerSecond),
    secondsPerTick: 1 / ticksPerSecond,
  };
}

/** Throws, naming the trait, unless it is a whole number in the range. */
export function checked(
  name: string,
  value: number,
  least = -LARGEST,
  most = LARGEST,
  wanted = `a fixed value${least === 0 ? ' from zero up' : ''}, such as fx('0.5')`,
): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new RangeError(`the ${name} is ${value}. It must be ${wanted}.`);
}

/** The nearest word. What is not a number gives 0. */
export function wordOf(value: number, scale: number = ONE): number {
  return clamp(Math.round(value * scale), -LARGEST, LARGEST) | 0;
}

export function fitsFixed(value: number): boolean {
  return Math.abs(value * ONE) <= LARGEST;
}

export function floatVector({ x, y, z }: Readonly<Vector>, scale: number = ONE): Rapier.Vector {
  return { x: x / scale, y: y / scale, z: z / scale };
}

export function fixedVector({ x, y, z }: Rapier.Vector): Vector {
  return { x: wordOf(x), y: wordOf(y), z: wordOf(z) };
}

/** The nearest that fixed values could hold, if their range had no end. */
export function rounded({ x, y, z }: Rapier.Vector): Rapier.Vector {
  return floatVector({ x: Math.round(x * ONE), y: Math.round(y * ONE), z: Math.round(z * ONE) });
}

/** Rules may write any four parts, and the engine needs a unit quaternion. */
export function floatRotation({ qx, qy, qz, qw }: Readonly<Rotation>): Rapier.Rotation {
  const size = Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw);
  if (size === 0) return { x: 0, y: 0, z: 0, w: 1 };
  return { x: qx / size, y: qy / size, z: qz / size, w: qw / size };
}

export function floatArray(values: ArrayLike<Fixed>): Float32Array {
  return new Float32Array(values).map(floatOf);
}

/** With `flatMap`, this would take as long as the engine does to build a mesh. */
export function flattened<Item>(items: readonly Item[], ...names: (keyof Item)[]): Float64Array {
  const values = new Float64Array(items.length * names.length);
  names.forEach((name, part) => {
    for (let at = 0; at < items.length; at++) values[at * names.length + part] = items[at][name] as number;
  });
  return values;
}
