// From a row and its traits to a body in the engine.
/* oxlint-disable lockstep/no-float -- Constants for the engine. */
import { degrees, type Fixed, fx, ONE } from '@lockstep-arena/shared';
import { Body, BODY_TYPES } from './body.ts';
import type { BodyRow, BodyTraits } from './declarations.ts';
import { Rapier } from './engine.ts';
import { groundOf } from './grounds.ts';
import { engineShapeOf, extentsOf } from './shapes.ts';
import { checked, floatOf, floatRotation, floatVector } from './units.ts';
import { ZERO } from './vectors.ts';

const ALL_LAYERS = 0xffff;
/** What slides over fixed bodies hovers by this much, and so clears the edges where their faces meet. Keep it under `CONTACT_RANGE`. */
const GROUND_SKIN = 0.004;

/** It is at rest until it takes its row's writes. Wrong traits throw before the world is touched. */
export function makeBody(world: Rapier.World, row: BodyRow, traits: BodyTraits): Body {
  const { type = 'dynamic', isUpright = false, isContinuous = false } = traits;
  if (!BODY_TYPES.includes(type)) throw new RangeError(`'${type}' is not one of ${BODY_TYPES.join(', ')}.`);
  const collider = colliderOf(traits);
  const stepHeight = checked('stepHeight', traits.stepHeight ?? fx('0.3'), 0);
  const maxSlope = checked(
    'maxSlope',
    traits.maxSlope ?? degrees(45),
    0,
    degrees(90),
    'an angle of 0 to 90 degrees',
  );
  const { Dynamic, Fixed, KinematicPositionBased, KinematicVelocityBased } = Rapier.RigidBodyType;
  const types = {
    dynamic: Dynamic,
    fixed: Fixed,
    kinematic: KinematicVelocityBased,
    character: KinematicPositionBased,
  };
  const description = new Rapier.RigidBodyDesc(types[type])
    .setRotation(floatRotation(row))
    .setLinearDamping(amountOf('damping', traits.damping ?? 0))
    .setAngularDamping(amountOf('spinDamping', traits.spinDamping ?? 0))
    .setGravityScale(floatOf(checked('gravityScale', traits.gravityScale ?? ONE)))
    .setCanSleep(type !== 'character');
  description.translation = floatVector(row);
  if (isUpright) description.lockRotations();
  const rigid = world.createRigidBody(description);
  world.createCollider(collider, rigid);
  // It may be pushed before its first step.
  rigid.recomputeMassPropertiesFromColliders();
  const walker = type === 'character' ? { stepHeight, maxSlope, drift: ZERO, touched: [] } : undefined;
  return new Body(row.id, rigid, { type, ...extentsOf(traits.shape), isUpright, isContinuous, walker });
}

function colliderOf(traits: BodyTraits): Rapier.ColliderDesc {
  const { shape, type = 'dynamic', layer = 0, meets, isSensor = false } = traits;
  if ((shape.kind === 'mesh' || shape.kind === 'heightField') && type !== 'fixed')
    throw new RangeError(`only a fixed body can be a ${shape.kind}. Use a hull.`);
  if (shape.kind === 'hull' && type === 'character')
    throw new RangeError('a character cannot be a hull. Use a capsule.');
  if (shape.kind === 'heightField' && isSensor)
    throw new RangeError('a heightField has no inside, so it cannot be a sensor. Use a box.');
  if (traits.mass === 0)
    throw new RangeError("the mass must be above zero. For what nothing moves, use the type 'fixed'.");
  const ground = type === 'fixed' ? groundOf(shape) : undefined;
  const collider = new Rapier.ColliderDesc(ground?.engineShape ?? engineShapeOf(shape))
    .setMass(amountOf('mass', traits.mass ?? ONE))
    .setFriction(amountOf('friction', traits.friction ?? ONE >> 1))
    .setRestitution(floatOf(checked('bounce', traits.bounce ?? 0, 0, ONE, 'a fixed value from 0 to fx(1)')))
    .setRestitutionCombineRule(Rapier.CoefficientCombineRule.Max)
    .setCollisionGroups(groupsOf([layer], meets))
    .setContactSkin(type === 'fixed' && !isSensor ? GROUND_SKIN : 0)
    .setSensor(isSensor);
  // Unasked, the engine ignores a pair in which neither body is dynamic.
  if (isSensor || traits.reportsContacts) collider.setActiveCollisionTypes(Rapier.ActiveCollisionTypes.ALL);
  if (traits.reportsContacts ?? isSensor) collider.setActiveEvents(Rapier.ActiveEvents.COLLISION_EVENTS);
  return collider;
}

export function amountOf(name: string, amount: Fixed): number {
  return floatOf(checked(name, amount, 0));
}

/** The engine's word for the layers that a thing is in and those that it meets. Undefined means all. */
export function groupsOf(
  layers: readonly number[] | undefined,
  meets: readonly number[] | undefined,
): number {
  return ((maskOf(layers) << 16) | maskOf(meets)) >>> 0;
}

function maskOf(layers: readonly number[] | undefined): number {
  if (layers?.some((layer) => (layer & 15) !== layer))
    throw new RangeError(`a layer is a whole number from 0 to 15, unlike one of ${layers.join(', ')}.`);
  return layers?.reduce((mask, layer) => mask | (1 << layer), 0) ?? ALL_LAYERS;
}
