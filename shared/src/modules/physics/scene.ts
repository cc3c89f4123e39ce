// The engine's world, and which of its bodies and joints stand for which rows.
import type { AttachmentHost, Fixed, ReadonlyTable, Table, Vector } from '@lockstep-arena/shared';
import { type Body, makeBody } from './body.ts';
import { walk } from './character.ts';
import {
  type BodyRow,
  type BodyTraits,
  type DescribedTable,
  type JointRow,
  type JointTraits,
  tablesOf,
} from './declarations.ts';
import { countWorlds, Rapier } from './engine.ts';
import { makeJoint } from './joints.ts';
import { floatVector, type Scales, scalesAt } from './units.ts';

export interface Push {
  readonly id: number;
  readonly impulse: Vector;
  readonly point?: Vector;
}

type Rows<R, Traits> = DescribedTable<Traits> & { readonly rows: ReadonlyTable<R> };

/** Only `step` changes the engine's world, so that a save never meets a change that is half made. */
export class Scene {
  readonly world: Rapier.World;
  readonly events = new Rapier.EventQueue(true);
  /** By row id, in the order made. */
  readonly bodies = new Map<number, Body>();
  readonly joints = new Map<number, Rapier.ImpulseJoint>();
  private readonly host: AttachmentHost;
  private readonly scales: Scales;
  private readonly bodyTables: Rows<BodyRow, BodyTraits>[];
  private readonly jointTables: Rows<JointRow, JointTraits>[];
  private readonly scratch = { x: 0, y: 0, z: 0, w: 0 };

  constructor(host: AttachmentHost, world = new Rapier.World({ x: 0, y: 0, z: 0 })) {
    const withRows = <R, Traits>(table: DescribedTable<Traits>): Rows<R, Traits> => ({
      ...table,
      rows: host.state[table.name as keyof object],
    });
    this.host = host;
    this.world = world;
    this.scales = scalesAt(host.ticksPerSecond);
    this.bodyTables = tablesOf<BodyTraits>('bodies', host.declaration).map(withRows<BodyRow, BodyTraits>);
    this.jointTables = tablesOf<JointTraits>('joints', host.declaration).map(withRows<JointRow, JointTraits>);
    world.timestep = this.scales.secondsPerTick;
    countWorlds(1);
  }

  adopt(body: Body): void {
    this.bodies.set(body.id, body);
    body.rigid.userData = body;
  }

  step(gravity: Fixed, pushes: readonly Push[]): void {
    const { world, bodies, scales, scratch } = this;
    const { words, startOf, ticksPerSecond } = this.host;
    // The engine finds bodies only once it has stepped with them, so until then a character would sink.
    const canWalk = bodies.size > 0;
    const characters = this.followRows();
    if (this.jointTables.length > 0) this.followJointRows();
    for (const push of pushes) this.apply(push);
    if (canWalk && characters.length > 0) {
      world.propagateModifiedBodyPositionsToColliders();
      for (const body of characters) if (body.row && body.gait) walk(world, body, body.row, body.gait);
    }
    world.gravity = floatVector({ x: 0, y: -gravity * ticksPerSecond, z: 0 }, scales.speed);
    this.stepEngine();
    world.forEachActiveRigidBody(markActive);
    for (const body of bodies.values())
      if (body.needsRowWritten && body.row) body.writeRow(words, startOf(body.row), scales, scratch);
  }

  /** Undefined once that collider is removed, even if a newer one has its place. */
  colliderWith(handle: number): Rapier.Collider | undefined {
    const collider = this.world.getCollider(handle);
    return collider?.handle === handle ? collider : undefined;
  }

  /** Undefined if the row has been removed since the last step. */
  rowOf(collider: Rapier.Collider): BodyRow | undefined {
    const body = collider.parent()?.userData as Body | undefined;
    return body && this.liveRowOf(body);
  }

  /** After a fault, the engine may refuse. What it holds is then left to the garbage collector. */
  free(): void {
    countWorlds(-1);
    this.events.free();
    this.world.free();
  }

  private liveRowOf(body: Body): BodyRow | undefined {
    if (!body.row) for (const { rows } of this.bodyTables) body.row ??= rows.get(body.id);
    return body.row && this.host.startOf(body.row) >= 0 ? body.row : undefined;
  }

  /** Removes, updates and makes bodies to match the rows. Returns the characters. */
  private followRows(): Body[] {
    const { world, bodies, scales } = this;
    const { words, startOf, settings } = this.host;
    const characters: Body[] = [];
    for (const body of bodies.values()) {
      const row = this.liveRowOf(body);
      if (row) {
        body.takeWrites(words, startOf(row), scales);
        if (body.gait && !row.isLost) characters.push(body);
      } else {
        world.removeRigidBody(body.rigid);
        bodies.delete(body.id);
      }
    }
    if (bodies.size === this.bodyTables.reduce((sum, { rows }) => sum + rows.count, 0)) return characters;
    for (const { name, rows, traitsOf } of this.bodyTables) {
      for (const row of rows) {
        if (bodies.has(row.id)) continue;
        this.adopt(
          naming(name, row, () =>
            makeBody(world, row, words.subarray(startOf(row)), traitsOf(row, settings()), scales),
          ),
        );
      }
    }
    return characters;
  }

  private followJointRows(): void {
    const { world, bodies, joints, jointTables } = this;
    const { settings, ticksPerSecond } = this.host;
    for (const [id, joint] of joints) {
      if (jointTables.some(({ rows }) => rows.get(id))) continue;
      // The engine has removed it already if one of its bodies went.
      if (joint.isValid()) world.removeImpulseJoint(joint, true);
      joints.delete(id);
    }
    for (const { name, rows, traitsOf } of jointTables) {
      for (const row of rows) {
        const joint = joints.get(row.id);
        if (joint?.isValid()) continue;
        const [a, b] = [bodies.get(row.a), bodies.get(row.b)];
        if (!joint && a?.row && b?.row) {
          const ends = [
            [a, a.row],
            [b, b.row],
          ] as const;
          joints.set(
            row.id,
            naming(name, row, () => makeJoint(world, ...ends, traitsOf(row, settings()), ticksPerSecond)),
          );
        } else {
          joints.delete(row.id);
          (rows as ReadonlyTable<object> as Table<{}>).remove(row);
        }
      }
    }
  }

  private apply({ id, impulse, point }: Push): void {
    const rigid = this.bodies.get(id)?.rigid;
    // Until its first step, a body does not know its own mass.
    rigid?.recomputeMassPropertiesFromColliders();
    if (point) rigid?.applyImpulseAtPoint(floatVector(impulse, this.scales.speed), floatVector(point), true);
    else rigid?.applyImpulse(floatVector(impulse, this.scales.speed), true);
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

function naming<Result>(table: string, row: { readonly id: number }, make: () => Result): Result {
  try {
    return make();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new RangeError(`${table}[id=${row.id}]: ${error.message}`, { cause: error });
  }
}
