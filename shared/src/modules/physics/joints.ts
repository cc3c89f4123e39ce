// Keeps the engine's joints as their rows are.
import type { AttachmentHost, Table } from '@lockstep-arena/shared';
import type { Body } from './body.ts';
import { type JointRow, type JointTraits, naming, type Rows, rowsOf } from './declarations.ts';
import { Rapier } from './engine.ts';
import { type End, makeJoint } from './make-joint.ts';
import { floatOf, radiansOf } from './units.ts';

/** How hard a motor works to keep its speed. */
const MOTOR_GRIP = 100_000;

export interface Joint {
  readonly joint: Rapier.ImpulseJoint;
  readonly a: number;
  readonly b: number;
  /** Which of its row's fields has its motor's speed, or -1. */
  readonly motorField: number;
  speed: number;
}

export class Joints {
  /** By row id, in the order made. */
  readonly all = new Map<number, Joint>();
  private readonly host: AttachmentHost;
  private readonly world: Rapier.World;
  private readonly tables: Rows<JointRow, JointTraits<string>>[];

  constructor(host: AttachmentHost, world: Rapier.World) {
    this.host = host;
    this.world = world;
    this.tables = rowsOf('joints', host);
  }

  /** `moved` are the bodies that the rules have put elsewhere. */
  followRows(bodies: ReadonlyMap<number, Body>, moved: readonly Body[]): void {
    const { all, world, tables } = this;
    for (const [id, { joint, a, b }] of all) {
      const row = tables.reduce<JointRow | undefined>((found, { rows }) => found ?? rows.get(id), undefined);
      if (row?.a === a && row.b === b && joint.isValid()) continue;
      // The engine has removed it already if one of its bodies went.
      if (joint.isValid()) world.removeImpulseJoint(joint, true);
      all.delete(id);
    }
    for (const table of tables) {
      for (const row of table.rows) {
        const [a, b] = [bodies.get(row.a), bodies.get(row.b)];
        if (!a?.row || !b?.row) {
          (table.rows as object as Table<{}>).remove(row);
          continue;
        }
        const [endA, endB]: End[] = [
          [a, a.row],
          [b, b.row],
        ];
        const joint = all.get(row.id) ?? naming(table.name, row, () => this.add(table, row, endA, endB));
        const speed = joint.motorField < 0 ? joint.speed : Number(row[table.fields[joint.motorField] as 'a']);
        if (speed !== joint.speed) this.drive(joint, speed);
        else if (!moved.includes(a) && !moved.includes(b)) continue;
        a.rigid.wakeUp();
        b.rigid.wakeUp();
      }
    }
  }

  /** Whether a joint keeps the two from colliding. */
  hold({ id: one }: Body, { id: other }: Body): boolean {
    for (const { a, b, joint } of this.all.values())
      if ((a === one && b === other) || (a === other && b === one)) if (!joint.contactsEnabled()) return true;
    return false;
  }

  private add(
    { traitsOf, fields }: Rows<JointRow, JointTraits<string>>,
    row: JointRow,
    a: End,
    b: End,
  ): Joint {
    const traits = traitsOf(row, this.host.settings());
    const { motor } = traits;
    const motorField = typeof motor === 'string' ? fields.indexOf(motor) : -1;
    if (typeof motor === 'string' && (motorField < 0 || typeof row[motor as 'a'] !== 'number'))
      throw new RangeError(`the motor is '${motor}', and the row has no number of that name.`);
    const joint: Joint = {
      joint: makeJoint(this.world, a, b, traits),
      a: row.a,
      b: row.b,
      motorField,
      speed: 0,
    };
    if (motor !== undefined) this.drive(joint, typeof motor === 'number' ? motor : 0);
    this.all.set(row.id, joint);
    return joint;
  }

  private drive(driven: Joint, speed: number): void {
    const { joint } = driven;
    const amountOf = joint instanceof Rapier.RevoluteImpulseJoint ? radiansOf : floatOf;
    if (joint instanceof Rapier.UnitImpulseJoint)
      joint.configureMotorVelocity(amountOf(speed * this.host.ticksPerSecond), MOTOR_GRIP);
    driven.speed = speed;
  }
}
