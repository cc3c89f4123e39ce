import { ONE, type Vector } from '@lockstep-arena/shared';
import type { Body } from './body.ts';
import type { BodyRow, JointTraits } from './declarations.ts';
import { Rapier } from './engine.ts';
import { combine, inverse, rotate, rotationToward } from './rotations.ts';
import { floatRotation, floatVector, radiansOf } from './units.ts';

/** How hard a motor works to keep its speed. */
const MOTOR_GRIP = 1000;
const CENTRE: Readonly<Vector> = { x: 0, y: 0, z: 0 };
const UP: Readonly<Vector> = { x: 0, y: ONE, z: 0 };

type End = readonly [body: Body, row: BodyRow];

/** Joins two bodies as they stand. They no longer collide with each other. */
export function makeJoint(
  world: Rapier.World,
  [bodyA, a]: End,
  [bodyB, b]: End,
  { type, pivot = CENTRE, axis = UP, limits, motor }: JointTraits,
  ticksPerSecond: number,
): Rapier.ImpulseJoint {
  if (a === b) throw new RangeError('a and b are the same body.');
  if (limits && limits[0] > limits[1]) throw new RangeError('the smaller limit comes first.');
  const arm = rotate(pivot, a);
  const pivotInB = rotate({ x: a.x + arm.x - b.x, y: a.y + arm.y - b.y, z: a.z + arm.z - b.z }, inverse(b));
  const [anchorA, anchorB] = [floatVector(pivot), floatVector(pivotInB)];
  // The engine hinges around the x axis of a frame in each body. The two start as one.
  const frame = rotationToward(axis);
  const [frameA, frameB] = [frame, combine(combine(frame, a), inverse(b))].map(floatRotation);
  const data = {
    hinge: Rapier.JointData.revolute(anchorA, anchorB, { x: 1, y: 0, z: 0 }),
    ball: Rapier.JointData.spherical(anchorA, anchorB),
    fixed: Rapier.JointData.fixed(anchorA, frameA, anchorB, frameB),
  }[type];
  if (!data) throw new RangeError(`'${type}' is not one of hinge, ball, fixed.`);
  const joint = world.createImpulseJoint(data, bodyA.rigid, bodyB.rigid, true);
  joint.setFrameX1(frameA);
  joint.setFrameX2(frameB);
  joint.setContactsEnabled(false);
  if (joint instanceof Rapier.RevoluteImpulseJoint) {
    if (limits) joint.setLimits(radiansOf(limits[0]), radiansOf(limits[1]));
    if (motor !== undefined) joint.configureMotorVelocity(radiansOf(motor * ticksPerSecond), MOTOR_GRIP);
  }
  return joint;
}
