// Tables whose rows are bodies or joints.
import { fixed, flag, int, rotation, rowId, table, teleports } from '@lockstep-arena/shared';
import type {
  Angle,
  AttachmentHost,
  Fixed,
  ReadonlyTable,
  Row,
  RowFields,
  StateDeclaration,
  TableDeclaration,
  Vector,
} from '@lockstep-arena/shared';
import type { Shape } from './shapes.ts';

/** body.ts depends on their order. */
const BODY_FIELDS = {
  x: fixed,
  y: fixed,
  z: fixed,
  ...rotation,
  /** In units a tick. */
  vx: fixed,
  vy: fixed,
  vz: fixed,
  /** Around the world's axes, as an angle a tick. */
  spinX: int(),
  spinY: int(),
  spinZ: int(),
  isAsleep: flag,
  /** It has left the range of a fixed value, and is out of the world until it is given a new place. */
  isLost: flag,
  /** For a character. */
  isGrounded: flag,
  teleports,
};
const JOINT_FIELDS = { a: rowId, b: rowId };

export type BodyRow = Row<typeof BODY_FIELDS>;
export type JointRow = Row<typeof JOINT_FIELDS>;

export interface BodyTraits {
  readonly shape: Shape;
  /** Forces move a dynamic body, which is the default. Only its velocity moves a kinematic one, or a character. */
  readonly type?: 'dynamic' | 'kinematic' | 'fixed' | 'character';
  /** 1 if left out. */
  readonly mass?: Fixed;
  /** 0.5 if left out. Two bodies use their mean. */
  readonly friction?: Fixed;
  /** From 0, the default, to 1. Two bodies use the greater. */
  readonly bounce?: Fixed;
  /** Like air: at 1, a body keeps about a third of its speed after a second. */
  readonly damping?: Fixed;
  readonly spinDamping?: Fixed;
  readonly gravityScale?: Fixed;
  /** From 0, the default, to 15. */
  readonly layer?: number;
  /** The layers that it meets; all, if left out. Two bodies meet only if each lists the other's layer. */
  readonly meets?: readonly number[];
  /** Sweeps it along its path, so that it passes through nothing however fast it goes. */
  readonly isContinuous?: boolean;
  /** Nothing can turn it. */
  readonly isUpright?: boolean;
  /** It stops nothing, and reports what enters and leaves it. */
  readonly isSensor?: boolean;
  readonly reportsContacts?: boolean;
  /** The highest step that a character climbs; 0.3 if left out. */
  readonly stepHeight?: Fixed;
  /** The steepest slope that a character climbs; 45 degrees if left out. */
  readonly maxSlope?: Angle;
}

export interface JointTraits<Field extends string = never> {
  readonly type: 'hinge' | 'slider' | 'spring' | 'ball' | 'fixed';
  /** In the space of body `a`; its centre, if left out. */
  readonly pivot?: Readonly<Vector>;
  /** A hinge's or a slider's, in the space of body `a`; y, if left out. */
  readonly axis?: Readonly<Vector>;
  /** How far a hinge turns or a slider goes, each way from where it starts, as in `[degrees(-90), 0]`. */
  readonly limits?: readonly [min: Angle | Fixed, max: Angle | Fixed];
  /** Drives a hinge by this angle a tick, or a slider by these units. Or the name of the row's field that has it. */
  readonly motor?: Angle | Fixed | Field;
  /** The most torque or force that the motor has. It has no limit if this is left out. */
  readonly motorForce?: Fixed;
  /** Where a spring holds body `b`, in the space of `b`; its centre, if left out. */
  readonly end?: Readonly<Vector>;
  /** A spring's, at rest; as it starts, if left out. */
  readonly length?: Fixed;
  /** A spring's force for each unit of stretch; 100 if left out. */
  readonly stiffness?: Fixed;
  /** A spring's force against each unit a second; 1 if left out. */
  readonly damping?: Fixed;
}

/** The same for every row, or read from each row once, at the first step after it is added. */
type Described<Traits, R, Settings> = Traits | ((row: Readonly<R>, settings: Settings) => Traits);

export interface DescribedTable<Traits> {
  readonly name: string;
  traitsOf(row: object, settings: object): Traits;
}

export type BodyTable = DescribedTable<BodyTraits>;

/** A table whose rows are bodies. Each has a place, a rotation, a velocity and a spin, and then these fields. */
export function bodies<F extends RowFields, Settings = unknown>(
  capacity: number,
  fields: F,
  traits: Described<BodyTraits, Row<typeof BODY_FIELDS & F>, Settings>,
): TableDeclaration<typeof BODY_FIELDS & F> {
  return described('bodies', capacity, BODY_FIELDS, fields, traits);
}

/** A table whose rows each join the bodies `a` and `b`, as they stand. A row goes when either body does. */
export function joints<F extends RowFields, Settings = unknown>(
  capacity: number,
  fields: F,
  traits: Described<JointTraits<NoInfer<keyof F & string>>, Row<typeof JOINT_FIELDS & F>, Settings>,
): TableDeclaration<typeof JOINT_FIELDS & F> {
  return described('joints', capacity, JOINT_FIELDS, fields, traits);
}

function described<Own extends RowFields, F extends RowFields>(
  role: 'bodies' | 'joints',
  capacity: number,
  own: Own,
  fields: F,
  traits: object,
): TableDeclaration<Own & F> {
  const taken = Object.keys(fields).find((name) => name in own);
  if (taken) throw new Error(`${role}(): every row has '${taken}' already. Leave it out of the fields.`);
  // A function stays out of the JSON with which a replay describes its state.
  return {
    ...table(capacity, { ...own, ...fields }),
    [role]: typeof traits === 'function' ? traits : () => traits,
  };
}

export function tablesOf<Traits>(
  role: 'bodies' | 'joints',
  state: StateDeclaration,
): DescribedTable<Traits>[] {
  return Object.entries(state).flatMap(([name, declared]) =>
    role in declared ? { name, traitsOf: declared[role as keyof object] } : [],
  );
}

export interface Rows<R, Traits> extends DescribedTable<Traits> {
  readonly rows: ReadonlyTable<R>;
  readonly fields: readonly string[];
}

export function rowsOf<R, Traits>(
  role: 'bodies' | 'joints',
  { declaration, state }: AttachmentHost,
): Rows<R, Traits>[] {
  return tablesOf<Traits>(role, declaration).map((each) => ({
    ...each,
    rows: state[each.name as keyof object],
    fields: Object.keys((declaration[each.name] as TableDeclaration).fields),
  }));
}

/** Adds the row's name to a complaint about its traits. */
export function naming<Result>(tableName: string, row: { readonly id: number }, make: () => Result): Result {
  try {
    return make();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new RangeError(`${tableName}[id=${row.id}]: ${error.message}`, { cause: error });
  }
}

/** For a view that draws colliders. `traitsOf` takes a row in the rules' units. */
export function bodyTablesOf(game: { readonly state: StateDeclaration }): BodyTable[] {
  return tablesOf('bodies', game.state);
}

/** Puts a body at rest in a new place, where the view shows it without sliding. */
export function teleport(row: BodyRow, { x, y, z }: Readonly<Vector>): void {
  Object.assign(row, { x, y, z, vx: 0, vy: 0, vz: 0, spinX: 0, spinY: 0, spinZ: 0, isGrounded: false });
  row.teleports += 1;
}
