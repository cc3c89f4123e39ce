// The engine's world, and which of its bodies stand for which rows.
/* oxlint-disable lockstep/no-inexact-operator, lockstep/no-float -- IEEE 754 fixes the result of each operation here, so every engine agrees. */
import type { AttachmentHost, Fixed, Vector } from '@lockstep-arena/shared';
import { type Body, bodyOf, type Character } from './body.ts';
import { rangeOf, walk } from './character.ts';
import { type BodyRow, type BodyTraits, naming, type Rows, rowsOf } from './declarations.ts';
import { countWorlds, Rapier } from './engine.ts';
import { foreseeImpacts, lookAhead } from './impacts.ts';
import { Joints } from './joints.ts';
import { makeBody } from './make-body.ts';
import { planSteps } from './speeds.ts';
import { floatVector, type Scales, scalesAt } from './units.ts';
import { plus, sizeOf, ZERO } from './vectors.ts';

/** How often the engine's solver moves the bodies in a tick, if the tick is cut into no more steps than that. */
const SOLVER_ROUNDS = 4;
/** Both are below the engine's defaults, at which what slides or rolls is caught by the edges ahead of it. */
const CONTACT_RANGE = 0.007;
const ALLOWED_OVERLAP = 0.0005;

export interface Push {
  readonly id: number;
  readonly impulse: Vector;
  readonly point?: Vector;
}

/** Only `step` changes the engine's world, so that a save never meets a change that is half made. */
export class Scene {
  readonly world: Rapier.World;
  readonly events = new Rapier.EventQueue(false);
  /** By row id, in the order made. */
  readonly bodies = new Map<number, Body>();
  readonly joints: Joints;
  characters: Character[] = [];
  heightFields: Body[] = [];
  /** That of the last step. */
  gravity: Fixed = 0;
  private continuous: Body[] = [];
  private readonly host: AttachmentHost;
  private readonly scales: Scales;
  private readonly tables: Rows<BodyRow, BodyTraits>[];
  private readonly scratch = { x: 0, y: 0, z: 0, w: 0 };

  constructor(host: AttachmentHost, world = new Rapier.World(ZERO)) {
    this.host = host;
    this.world = world;
    this.scales = scalesAt(host.ticksPerSecond);
    this.tables = rowsOf('bodies', host);
    this.joints = new Joints(host, world);
    world.integrationParameters.normalizedPredictionDistance = CONTACT_RANGE;
    world.integrationParameters.normalizedAllowedLinearError = ALLOWED_OVERLAP;
    countWorlds(1);
  }

  adopt(body: Body): void {
    this.bodies.set(body.id, body);
    if (body.isCharacter()) this.characters.push(body);
    else if (body.isHeightField) this.heightFields.push(body);
    else if (body.isContinuous && body.type !== 'fixed') this.continuous.push(body);
  }

  step(gravity: Fixed, pushes: readonly Push[]): void {
    const { world, bodies, scales, scratch } = this;
    const { words, startOf, ticksPerSecond } = this.host;
    const { awake, moved } = this.followRows();
    this.joints.followRows(bodies, moved);
    for (const push of pushes) this.apply(push, awake);
    if (gravity !== this.gravity)
      for (const { rigid, type } of bodies.values()) if (type === 'dynamic') rigid.wakeUp();
    this.gravity = gravity;
    world.gravity = floatVector({ x: 0, y: -gravity * ticksPerSecond, z: 0 }, scales.speed);

    if (moved.length > 0) world.propagateModifiedBodyPositionsToColliders();
    for (const body of moved) if (body.type === 'fixed' && !body.isSensor) this.wakeAround(body);
    const walks = this.characters.length > 0 ? this.planWalks(awake, moved) : [];
    const striking = foreseeImpacts(this.continuous, bodies);
    const steps = planSteps(world, awake, scales, striking);
    striking.forEach(lookAhead);
    world.timestep = scales.secondsPerTick / steps;
    world.numSolverIterations = Math.max(1, SOLVER_ROUNDS / steps);
    for (let step = 1; step <= steps; step++) {
      for (const { rigid, to, by } of walks)
        rigid.setNextKinematicTranslation(plus(to, by, step / steps - 1));
      this.stepEngine();
    }
    for (const { rigid } of striking) rigid.setSoftCcdPrediction(0);

    world.forEachActiveRigidBody(markActive);
    for (const body of bodies.values())
      if (body.needsRowWritten && body.row) body.writeRow(words, startOf(body.row), scales, scratch);
  }

  /** Undefined once that collider is removed, even if a newer one has its place. */
  bodyWith(colliderHandle: number): Body | undefined {
    const collider = this.world.getCollider(colliderHandle);
    return collider?.handle === colliderHandle ? bodyOf(collider) : undefined;
  }

  /** Undefined if the row has been removed since the last step. */
  rowOf(body: Body): BodyRow | undefined {
    if (!body.row) for (const { rows } of this.tables) body.row ??= rows.get(body.id);
    return body.row && this.host.startOf(body.row) >= 0 ? body.row : undefined;
  }

  /** What is solid to a body and may be within a range of its centre, as the last step left things. */
  solidsNear(body: Body, range: number): Body[] {
    const near: Rapier.Collider[] = [];
    const halves = { x: range, y: range, z: range };
    this.world.collidersWithAabbIntersectingAabb(
      body.rigid.translation(),
      halves,
      (each) => near.push(each) > 0,
    );
    return near.flatMap((collider) => bodyOf(collider) ?? []).filter((other) => body.meets(other));
  }

  /** After a fault, the engine may refuse. What it holds is then left to the garbage collector. */
  free(): void {
    countWorlds(-1);
    this.events.free();
    this.world.free();
  }

  /** Updates, makes and removes bodies to match the rows. The new ones count as moved. */
  private followRows(): { awake: Body[]; moved: Body[] } {
    const { world, bodies, scales, tables } = this;
    const { words, startOf, settings } = this.host;
    const [awake, moved, gone]: Body[][] = [[], [], []];
    for (const body of bodies.values()) {
      const row = this.rowOf(body);
      if (!row) gone.push(body);
      else if (body.takeWrites(words, startOf(row), scales)) moved.push(body);
      if (row && body.isAwake) awake.push(body);
    }
    const hasNewRows = bodies.size - gone.length < tables.reduce((sum, { rows }) => sum + rows.count, 0);
    for (const { name, rows, traitsOf } of hasNewRows ? tables : []) {
      for (const row of rows) {
        if (bodies.has(row.id)) continue;
        const body = naming(name, row, () => makeBody(world, row, traitsOf(row, settings())));
        body.row = row;
        body.startAt(words, startOf(row), scales);
        this.adopt(body);
        awake.push(body);
        moved.push(body);
      }
    }
    // Last, for if a new body takes the slot of one removed in the same step, the engine never forgets the old one's pairs.
    if (gone.length > 0) this.remove(gone);
    return { awake, moved };
  }

  private remove(gone: readonly Body[]): void {
    for (const { id, rigid } of gone) {
      this.world.removeRigidBody(rigid);
      this.bodies.delete(id);
    }
    const isKept = ({ id }: Body): boolean => this.bodies.has(id);
    this.characters = this.characters.filter(isKept);
    this.heightFields = this.heightFields.filter(isKept);
    this.continuous = this.continuous.filter(isKept);
  }

  private wakeAround(body: Body): void {
    for (const { rigid, type } of this.solidsNear(body, body.reach)) if (type === 'dynamic') rigid.wakeUp();
  }

  private planWalks(
    awake: readonly Body[],
    moved: readonly Body[],
  ): { rigid: Rapier.RigidBody; to: Vector; by: Vector }[] {
    const seconds = this.scales.secondsPerTick;
    // The engine's index does not have these where they are, or where they are going.
    const unindexed = [
      ...moved,
      ...awake.filter(({ type }) => type === 'kinematic' || type === 'character'),
    ].map((body) => {
      const motion =
        body.isCharacter() && body.row ? rangeOf(body, body.row) : sizeOf(body.rigid.linvel()) * seconds;
      return { body, centre: body.rigid.translation(), range: body.reach + motion };
    });
    const walks = this.characters.flatMap((character) => {
      const { rigid, row } = character;
      if (!row || character.isLost) return [];
      const [from, range] = [rigid.translation(), rangeOf(character, row)];
      const near = new Set(this.solidsNear(character, range));
      for (const other of unindexed)
        if (sizeOf(plus(other.centre, from, -1)) < range + other.range && character.meets(other.body))
          near.add(other.body);
      const obstacles = [...near].filter((other) => !this.joints.hold(character, other));
      obstacles.sort((a, b) => a.id - b.id);
      const to = walk(character, row, obstacles, seconds);
      return { rigid, to, by: plus(to, from, -1) };
    });
    for (const character of this.characters) character.stride = ZERO;
    return walks;
  }

  private apply({ id, impulse, point }: Push, awake: Body[]): void {
    const body = this.bodies.get(id);
    if (body?.type !== 'dynamic' || body.isLost) return;
    const amount = floatVector(impulse, this.scales.speed);
    // The engine has not yet taken up a new place or rotation.
    body.rigid.recomputeMassPropertiesFromColliders();
    if (point) body.rigid.applyImpulseAtPoint(amount, floatVector(point), true);
    else body.rigid.applyImpulse(amount, true);
    if (!body.isAwake) awake.push(body);
    body.noteMotion(this.scales);
  }

  /** `world.step` would also visit every body and collider, asleep or not, in case a soft body had torn. */
  private stepEngine(): void {
    const { world } = this;
    world.physicsPipeline.step(
      world.gravity,
      world.integrationParameters,
      world.islands,
      world.broadPhase,
      world.narrowPhase,
      world.bodies,
      world.colliders,
      world.softBodies,
      world.impulseJoints,
      world.multibodyJoints,
      world.ccdSolver,
      this.events,
    );
  }
}

function markActive(rigid: Rapier.RigidBody): void {
  (rigid.userData as Body).isActive = true;
}
