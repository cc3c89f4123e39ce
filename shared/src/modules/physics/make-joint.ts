// From a joint's traits to a joint in the engine.
/* oxlint-disable lockstep/no-inexact-operator, lockstep/no-inexact-math -- IEEE 754 fixes the result of each operation here, so every engine agrees. */
import { clamp, degrees, distance, type Fixed, ONE, type Vector } from '@lockstep-arena/shared';
import type { Body } from './body.ts';
import type { BodyRow, JointTraits } from './declarations.ts';
import { Rapier } from './engine.ts';
import { amountOf } from './make-body.ts';
import { combine, inverse, rotate, rotationToward } from './rotations.ts';
import { checked, floatOf, floatRotation, floatVector, radiansOf } from './units.ts';
import { dot, plus, ZERO } from './vectors.ts';

const UP: Readonly<Vector> = { x: 0, y: ONE, z: 0 };
/** The traits that mean something for each type, beside `pivot`. */
const TRAITS: Readonly<Record<JointTraits['type'], readonly (keyof JointTraits)[]>> = {
  hinge: ['axis', 'limits', 'motor', 'motorForce'],
  slider: ['axis', 'limits', 'motor', 'motorForce'],
  spring: ['end', 'length', 'stiffness', 'damping'],
  ball: [],
  fixed: [],
};
const MOST_ROUNDS = 64;
const USUAL_STIFFNESS: Fixed = 100 * ONE;

export type End = readonly [body: Body, row: BodyRow];

/** Joins two bodies as they stand. Wrong traits throw before the world is touched. */
export function makeJoint(
  world: Rapier.World,
  [bodyA, a]: End,
  [bodyB, b]: End,
  traits: JointTraits<string>,
): Rapier.ImpulseJoint {
  checkJoint(bodyA, bodyB, traits);
  const { type, axis = UP, end = ZERO, limits, motorForce } = traits;
  // Any pivot means the same to a slider, and its motor is weak far from the body that it drives.
  const centreOfB = rotate(plus(b, a, -1), inverse(a));
  const pivot = type === 'slider' ? (bodyB.type === 'dynamic' ? centreOfB : ZERO) : (traits.pivot ?? ZERO);
  const pivotInWorld = plus(a, rotate(pivot, a));
  const anchors = [floatVector(pivot), floatVector(rotate(plus(pivotInWorld, b, -1), inverse(b)))] as const;
  // The engine turns around, or slides along, the x axis of a frame in each body. The two start as one.
  const alongX = { x: 1, y: 0, z: 0 };
  const frame = rotationToward(axis);
  const [frameA, frameB] = [frame, combine(combine(frame, a), inverse(b))].map(floatRotation);
  const data = {
    hinge: () => Rapier.JointData.revolute(...anchors, alongX),
    slider: () => Rapier.JointData.prismatic(...anchors, alongX),
    ball: () => Rapier.JointData.spherical(...anchors),
    fixed: () => Rapier.JointData.fixed(anchors[0], frameA, anchors[1], frameB),
    spring: () =>
      Rapier.JointData.spring(
        amountOf('length', traits.length ?? distance(pivotInWorld, plus(b, rotate(end, b)))),
        amountOf('stiffness', traits.stiffness ?? USUAL_STIFFNESS),
        amountOf('damping', traits.damping ?? ONE),
        anchors[0],
        floatVector(end),
      ),
  }[type]();
  const joint = world.createImpulseJoint(data, bodyA.rigid, bodyB.rigid, true);
  joint.setFrameX1(frameA);
  joint.setFrameX2(frameB);
  joint.setContactsEnabled(type === 'spring');
  if (joint instanceof Rapier.UnitImpulseJoint) {
    const amountAt = type === 'hinge' ? radiansOf : floatOf;
    if (limits) joint.setLimits(amountAt(limits[0]), amountAt(limits[1]));
    if (motorForce !== undefined) joint.setMotorMaxForce(floatOf(motorForce));
  }
  if (type === 'hinge' && traits.motor !== undefined)
    [bodyA, bodyB].forEach((body, side) => brace(body, anchors[side]));
  return joint;
}

/** The solver turns a body about its own centre first, so a motor needs more rounds to swing it from afar. */
function brace({ rigid, type }: Body, anchor: Vector): void {
  if (type !== 'dynamic') return;
  const { x, y, z } = rigid.principalInertia();
  const rounds = Math.round((4 * rigid.mass() * dot(anchor, anchor)) / Math.max(x, y, z));
  rigid.setAdditionalPgsIterations(clamp(rounds, rigid.additionalPgsIterations(), MOST_ROUNDS));
}

function checkJoint(a: Body, b: Body, traits: JointTraits<string>): void {
  const { type, pivot, axis, end, limits, motor, motorForce } = traits;
  if (!Object.hasOwn(TRAITS, type))
    throw new RangeError(`'${type}' is not one of ${Object.keys(TRAITS).join(', ')}.`);
  const idle = Object.values(TRAITS)
    .flat()
    .find((name) => traits[name] !== undefined && !TRAITS[type].includes(name));
  if (idle) throw new RangeError(`a ${type} joint has no ${idle}.`);
  if (a === b) throw new RangeError('a and b are the same body.');
  if (a.type !== 'dynamic' && b.type !== 'dynamic')
    throw new RangeError(`a joint moves only dynamic bodies, and these are ${a.type} and ${b.type}.`);
  for (const [name, vector] of Object.entries({ pivot, axis, end }))
    for (const part of vector ? [vector.x, vector.y, vector.z] : []) checked(`part of the ${name}`, part);
  if (axis && !axis.x && !axis.y && !axis.z) throw new RangeError('the axis has no length.');
  if (limits && limits[0] > limits[1]) throw new RangeError('the smaller limit comes first.');
  for (const limit of limits ?? []) {
    if (type === 'slider') checked('limit', limit);
    else checked('limit', limit, degrees(-180), degrees(180), 'an angle of at most 180 degrees either way');
  }
  if (typeof motor === 'number') checked('motor', motor);
  if (motorForce !== undefined) checked('motorForce', motorForce, 0);
  if (motorForce !== undefined && motor === undefined) throw new RangeError('a motorForce needs a motor.');
}
