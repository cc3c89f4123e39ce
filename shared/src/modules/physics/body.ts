// Keeps one row and the engine's body for it alike. The row's words are used directly: this runs for every body.
import { clamp, degrees, fx, ONE } from '@lockstep-arena/shared';
import type { Angle, Fixed, Vector } from '@lockstep-arena/shared';
import type { BodyRow, BodyTraits } from './declarations.ts';
import { Rapier } from './engine.ts';
import { engineShapeOf } from './shapes.ts';
import { fitsFixed, floatOf, floatRotation, floatVector, type Scales, wordOf } from './units.ts';

// Where a row's fields are, counted from its id.
const PLACE = 1;
const ROTATION = 4;
const VELOCITY = 8;
const SPIN = 11;
const IS_ASLEEP = 14;
const IS_LOST = 15;
export const SHARED_WORDS = 16;

const ALL_LAYERS = 0xffff;

/** How a character walks. */
export interface Gait {
  readonly stepHeight: Fixed;
  readonly maxSlope: Angle;
}

export class Body {
  readonly id: number;
  readonly rigid: Rapier.RigidBody;
  readonly gait: Gait | undefined;
  /** The row's first words as the last step left them. What differs from these, the rules have written. */
  readonly known: Int32Array;
  /** Found again by id after a load. */
  row: BodyRow | undefined;
  /** Set when a step finds it awake, until its row is written. */
  isActive = false;

  constructor(rigid: Rapier.RigidBody, known: Int32Array, gait: Gait | undefined) {
    this.id = known[0];
    this.rigid = rigid;
    this.known = known;
    this.gait = gait;
  }

  get collider(): Rapier.Collider {
    return this.rigid.collider(0);
  }

  /** Hands the engine whatever the rules have written since the last step. */
  takeWrites(words: Int32Array, at: number, scales: Scales): void {
    if (this.differs(words, at, PLACE, SHARED_WORDS) || this.known[IS_LOST]) this.handOver(words, at, scales);
  }

  /** Apart from `takeWrites`, to keep that small enough for the engine to inline. */
  private handOver(words: Int32Array, at: number, scales: Scales): void {
    const { rigid, known } = this;
    const vectorAt = (from: number): Vector => ({ x: words[from], y: words[from + 1], z: words[from + 2] });
    const isMoved = this.differs(words, at, PLACE, ROTATION);
    const isLost = known[IS_LOST] === 1 && !isMoved;
    const isBack = known[IS_LOST] === 1 && isMoved;
    if (known[IS_LOST] && rigid.isEnabled() === isLost) rigid.setEnabled(!isLost);
    words[at + IS_LOST] = Number(isLost);
    if (isLost) return;
    if (isMoved) rigid.setTranslation(floatVector(vectorAt(at + PLACE)), true);
    if (isBack || this.differs(words, at, ROTATION, VELOCITY)) {
      const [qx, qy, qz, qw] = words.subarray(at + ROTATION, at + VELOCITY);
      rigid.setRotation(floatRotation({ qx, qy, qz, qw }), true);
    }
    if (isBack || this.differs(words, at, VELOCITY, SPIN))
      rigid.setLinvel(floatVector(vectorAt(at + VELOCITY), scales.speed), true);
    if (isBack || this.differs(words, at, SPIN, IS_ASLEEP))
      rigid.setAngvel(floatVector(vectorAt(at + SPIN), scales.spin), true);
    if (words[at + IS_ASLEEP] < known[IS_ASLEEP]) rigid.wakeUp();
    known.set(words.subarray(at, at + SHARED_WORDS));
    known[IS_ASLEEP] = 0;
  }

  /** After a step. A body that was asleep and still is costs nothing more than this test. */
  get needsRowWritten(): boolean {
    return (this.isActive || !this.known[IS_ASLEEP]) && !this.known[IS_LOST];
  }

  /** `part` is scratch, so that nothing is allocated. */
  writeRow(words: Int32Array, at: number, scales: Scales, part: Rapier.Rotation): void {
    const { rigid, known } = this;
    rigid.translation(part);
    if (fitsFixed(part.x) && fitsFixed(part.y) && fitsFixed(part.z)) {
      this.note(PLACE, part, ONE);
      rigid.rotation(part);
      known[ROTATION] = clamp(wordOf(part.x), -ONE, ONE);
      known[ROTATION + 1] = clamp(wordOf(part.y), -ONE, ONE);
      known[ROTATION + 2] = clamp(wordOf(part.z), -ONE, ONE);
      known[ROTATION + 3] = clamp(wordOf(part.w), -ONE, ONE);
      if (this.gait) {
        // A character's velocity is what its rules ask for, however far it got.
        for (let offset = VELOCITY; offset < IS_ASLEEP; offset++) known[offset] = words[at + offset];
      } else {
        this.note(VELOCITY, rigid.linvel(part), scales.speed);
        this.note(SPIN, rigid.angvel(part), scales.spin);
      }
      known[IS_ASLEEP] = Number(!this.isActive);
    } else {
      known.fill(0, VELOCITY, IS_LOST);
      known[IS_LOST] = 1;
    }
    for (let offset = PLACE; offset < SHARED_WORDS; offset++) words[at + offset] = known[offset];
    this.isActive = false;
  }

  private note(offset: number, { x, y, z }: Rapier.Vector, scale: number): void {
    this.known[offset] = wordOf(x, scale);
    this.known[offset + 1] = wordOf(y, scale);
    this.known[offset + 2] = wordOf(z, scale);
  }

  private differs(words: Int32Array, at: number, from: number, to: number): boolean {
    const { known } = this;
    let changedBits = 0;
    for (let offset = from; offset < to; offset++) changedBits |= words[at + offset] ^ known[offset];
    return changedBits !== 0;
  }
}

/** `words` starts at the row's id. Wrong traits throw before the world is touched. */
export function makeBody(
  world: Rapier.World,
  row: BodyRow,
  words: Int32Array,
  traits: BodyTraits,
  scales: Scales,
): Body {
  const { type = 'dynamic', stepHeight = fx('0.3'), maxSlope = degrees(45) } = traits;
  const collider = colliderOf(traits);
  const { Dynamic, Fixed, KinematicPositionBased, KinematicVelocityBased } = Rapier.RigidBodyType;
  const types = {
    dynamic: Dynamic,
    fixed: Fixed,
    kinematic: KinematicVelocityBased,
    character: KinematicPositionBased,
  };
  if (!Object.hasOwn(types, type))
    throw new RangeError(`'${type}' is not one of ${Object.keys(types).join(', ')}.`);
  const description = new Rapier.RigidBodyDesc(types[type])
    .setRotation(floatRotation(row))
    .setLinearDamping(amountOf(traits, 'damping', 0))
    .setAngularDamping(amountOf(traits, 'spinDamping', 0))
    .setGravityScale(floatOf(traits.gravityScale ?? ONE))
    .setCcdEnabled(traits.isContinuous ?? false)
    .setCanSleep(type !== 'character')
    .setSleeping(row.isAsleep && type === 'dynamic');
  description.translation = floatVector(row);
  if (type === 'dynamic' || type === 'kinematic') {
    description.linvel = floatVector({ x: row.vx, y: row.vy, z: row.vz }, scales.speed);
    description.angvel = floatVector({ x: row.spinX, y: row.spinY, z: row.spinZ }, scales.spin);
  }
  if (traits.isUpright) description.lockRotations();
  const rigid = world.createRigidBody(description);
  world.createCollider(collider, rigid);
  const body = new Body(
    rigid,
    words.slice(0, SHARED_WORDS),
    type === 'character' ? { stepHeight, maxSlope } : undefined,
  );
  body.known[IS_ASLEEP] = body.known[IS_LOST] = 0;
  body.row = row;
  return body;
}

function colliderOf(traits: BodyTraits): Rapier.ColliderDesc {
  const { shape, type = 'dynamic', layer = 0, meets, isSensor = false, reportsContacts = isSensor } = traits;
  if ((shape.kind === 'mesh' || shape.kind === 'heightField') && type !== 'fixed')
    throw new RangeError(`only a fixed body can be a ${shape.kind}. Use a hull.`);
  if (shape.kind === 'hull' && type === 'character')
    throw new RangeError('a character cannot be a hull. Use a capsule.');
  if (traits.mass === 0)
    throw new RangeError("the mass must be above zero. For what nothing moves, use the type 'fixed'.");
  const collider = new Rapier.ColliderDesc(engineShapeOf(shape))
    .setMass(amountOf(traits, 'mass', ONE))
    .setFriction(amountOf(traits, 'friction', ONE >> 1))
    .setRestitution(amountOf(traits, 'bounce', 0))
    .setRestitutionCombineRule(Rapier.CoefficientCombineRule.Max)
    .setCollisionGroups(groupsOf([layer], meets))
    .setSensor(isSensor);
  // Unasked, the engine ignores a pair in which neither body is dynamic.
  if (reportsContacts)
    collider
      .setActiveEvents(Rapier.ActiveEvents.COLLISION_EVENTS)
      .setActiveCollisionTypes(Rapier.ActiveCollisionTypes.ALL);
  return collider;
}

function amountOf(
  traits: BodyTraits,
  name: 'mass' | 'friction' | 'bounce' | 'damping' | 'spinDamping',
  usual: Fixed,
): number {
  const amount = traits[name] ?? usual;
  if (Number.isInteger(amount) && amount >= 0) return floatOf(amount);
  throw new RangeError(`the ${name} is ${amount}. It must be a fixed value from zero up, such as fx('0.5').`);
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
