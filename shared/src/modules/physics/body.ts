// Keeps one row and the engine's body for it alike. The row's words are used directly: this runs for every body.
import { clamp, ONE } from '@lockstep-arena/shared';
import type { Angle, Fixed, Vector } from '@lockstep-arena/shared';
import type { BodyRow } from './declarations.ts';
import { Rapier } from './engine.ts';
import type { Ground } from './grounds.ts';
import { fitsFixed, floatRotation, floatVector, type Scales, wordOf } from './units.ts';
import { ZERO } from './vectors.ts';

// Where a row's fields are, counted from its id.
export const PLACE = 1;
const ROTATION = 4;
export const VELOCITY = 8;
export const SPIN = 11;
const IS_ASLEEP = 14;
const IS_LOST = 15;
export const SHARED_WORDS = 16;

export const BODY_TYPES = ['dynamic', 'kinematic', 'fixed', 'character'] as const;

/** What only a character has. */
export interface Walker {
  readonly stepHeight: Fixed;
  readonly maxSlope: Angle;
  /** How far what it last stood on carries it in a tick. */
  drift: Vector;
  /** The ids of the solid bodies that it met in the last step, in order. */
  touched: number[];
}

/** What is kept of a body's traits. */
export interface Nature {
  readonly type: (typeof BODY_TYPES)[number];
  /** No part of it is farther from its centre. */
  readonly reach: number;
  /** Across its thinnest part, or a height field's cell. */
  readonly width: number;
  readonly isUpright: boolean;
  readonly isContinuous: boolean;
  readonly walker: Walker | undefined;
}

export type Character = Body & { readonly walker: Walker };

export class Body implements Nature {
  readonly id: number;
  readonly rigid: Rapier.RigidBody;
  readonly collider: Rapier.Collider;
  readonly type: Nature['type'];
  readonly reach: number;
  readonly width: number;
  readonly isUpright: boolean;
  readonly isContinuous: boolean;
  readonly walker: Walker | undefined;
  readonly isSensor: boolean;
  readonly isRound: boolean;
  readonly isHeightField: boolean;
  /** A fixed hull, mesh or height field. */
  readonly isGround: boolean;
  /** What the last save found its shape to be, which spares the next one the building of it. */
  ground: Ground | undefined;
  /** The row's first words as the last step left them. What differs from these, the rules have written. */
  readonly known = new Int32Array(SHARED_WORDS);
  /** Found again by id after a load. */
  row: BodyRow | undefined;
  /** Set when a step finds it awake, until its row is written. */
  isActive = false;
  /** Within a step, how far a character has walked already, and into what. */
  stride = ZERO;
  bumped: readonly Body[] = [];
  private readonly groups: number;

  constructor(id: number, rigid: Rapier.RigidBody, nature: Nature) {
    this.id = id;
    this.rigid = rigid;
    this.collider = rigid.collider(0);
    this.type = nature.type;
    this.reach = nature.reach;
    this.width = nature.width;
    this.isUpright = nature.isUpright;
    this.isContinuous = nature.isContinuous;
    this.walker = nature.walker;
    this.isSensor = this.collider.isSensor();
    const { Ball, Capsule, Cylinder, HeightField, TriMesh, ConvexPolyhedron } = Rapier.ShapeType;
    const shapeType = this.collider.shapeType();
    this.isRound = [Ball, Capsule, Cylinder].includes(shapeType);
    this.isHeightField = shapeType === HeightField;
    this.isGround = this.type === 'fixed' && [HeightField, TriMesh, ConvexPolyhedron].includes(shapeType);
    this.groups = this.collider.collisionGroups();
    rigid.userData = this;
  }

  get isLost(): boolean {
    return this.known[IS_LOST] === 1;
  }

  get isAwake(): boolean {
    return !this.known[IS_ASLEEP] && !this.known[IS_LOST];
  }

  isCharacter(): this is Character {
    return this.walker !== undefined;
  }

  /** Its place, or its velocity in units a tick. */
  vectorAt(at: number): Vector {
    return floatVector({ x: this.known[at], y: this.known[at + 1], z: this.known[at + 2] });
  }

  /** Whether the two are solid to each other. */
  meets(other: Body): boolean {
    if (other === this || other.isSensor || other.isLost) return false;
    return ((this.groups >>> 16) & other.groups) !== 0 && ((other.groups >>> 16) & this.groups) !== 0;
  }

  /** For a body that was just made where its row is. */
  startAt(words: Int32Array, at: number, scales: Scales): void {
    this.known.set(words.subarray(at, at + VELOCITY));
    this.handOver(words, at, scales);
  }

  /** Hands the engine whatever the rules have written since the last step. Returns whether they moved or turned it. */
  takeWrites(words: Int32Array, at: number, scales: Scales): boolean {
    return (this.differs(words, at, PLACE, SHARED_WORDS) || this.isLost) && this.handOver(words, at, scales);
  }

  /** Apart from `takeWrites`, to keep that small enough for the engine to inline. */
  private handOver(words: Int32Array, at: number, scales: Scales): boolean {
    const { rigid, known, walker } = this;
    const written = (from: number): Vector => ({ x: words[from], y: words[from + 1], z: words[from + 2] });
    const isMoved = this.differs(words, at, PLACE, ROTATION);
    const isLost = this.isLost && !isMoved;
    const isBack = this.isLost && isMoved;
    if (this.isLost && rigid.isEnabled() === isLost) rigid.setEnabled(!isLost);
    words[at + IS_LOST] = Number(isLost);
    if (isLost) return false;
    if (isMoved) rigid.setTranslation(floatVector(written(at + PLACE)), true);
    if (isMoved && walker) walker.drift = ZERO;
    const isTurned = isBack || this.differs(words, at, ROTATION, VELOCITY);
    if (isTurned) {
      const [qx, qy, qz, qw] = words.subarray(at + ROTATION, at + VELOCITY);
      rigid.setRotation(floatRotation({ qx, qy, qz, qw }), true);
    }
    if (this.isUpright || walker) words.fill(0, at + SPIN, at + IS_ASLEEP);
    if (isBack || this.differs(words, at, VELOCITY, SPIN))
      rigid.setLinvel(floatVector(written(at + VELOCITY), scales.speed), true);
    if (isBack || this.differs(words, at, SPIN, IS_ASLEEP))
      rigid.setAngvel(floatVector(written(at + SPIN), scales.spin), true);
    if (words[at + IS_ASLEEP] < known[IS_ASLEEP]) rigid.wakeUp();
    known.set(words.subarray(at, at + SHARED_WORDS));
    known[IS_ASLEEP] = 0;
    return isMoved || isTurned;
  }

  /** After a push, so that the coming step is planned for its new speed. */
  noteMotion(scales: Scales, part?: Rapier.Vector): void {
    this.note(VELOCITY, this.rigid.linvel(part), scales.speed);
    this.note(SPIN, this.rigid.angvel(part), scales.spin);
    this.known[IS_ASLEEP] = 0;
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
      // A character's velocity is what its rules ask for, however far it got.
      if (this.walker) known.set(words.subarray(at + VELOCITY, at + SPIN), VELOCITY);
      else this.noteMotion(scales, part);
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

/** Undefined once that collider is removed. */
export function bodyOf(collider: Rapier.Collider | null | undefined): Body | undefined {
  return collider?.parent()?.userData as Body | undefined;
}
