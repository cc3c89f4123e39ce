// A world that a prediction makes for itself from the rows, so that it cannot touch the match's. It is never stepped:
// a body is put where its velocity would take it, and only when a character comes near.
/* oxlint-disable lockstep/no-inexact-operator, lockstep/no-float -- No rules use it. */
import { cos, type Game, length, type ReadonlyTable, sin, type Vector } from '@lockstep-arena/shared';
import { type Body, type Character, SHARED_WORDS } from './body.ts';
import { rangeOf, walk } from './character.ts';
import { type BodyRow, type BodyTraits, type JointRow, type JointTraits } from './declarations.ts';
import { type DescribedTable, naming, tablesOf } from './declarations.ts';
import { countWorlds, Rapier } from './engine.ts';
import { makeBody } from './make-body.ts';
import { combine, type Rotation } from './rotations.ts';
import { extentsOf } from './shapes.ts';
import { Sweeper } from './sweeper.ts';
import { fixedVector, floatVector, rounded, type Scales, scalesAt } from './units.ts';
import { dot, level, plus, scaled, sizeOf, ZERO } from './vectors.ts';

/** The engine frees a removed body only in a step. So they are left, and all is made anew when there are this many. */
const MOST_GONE = 500;

interface Piece {
  readonly table: string;
  readonly traits: BodyTraits;
  readonly reach: number;
  row: Readonly<BodyRow>;
  /** In the engine's units, like `velocity`, which is for a tick. */
  place: Vector;
  velocity: Vector;
  body?: Body;
}

export class Mirror {
  private readonly scales: Scales;
  private readonly bodyTables: DescribedTable<BodyTraits>[];
  private readonly jointTables: DescribedTable<JointTraits>[];
  private readonly pieces = new Map<number, Piece>();
  private readonly words = new Int32Array(SHARED_WORDS);
  private world: Rapier.World | undefined;
  /** Those that the character may meet, in order of id. */
  private others: Piece[] = [];

  constructor({ state, framesPerSecond, ticksPerFrame }: Game) {
    this.scales = scalesAt(framesPerSecond * ticksPerFrame);
    this.bodyTables = tablesOf('bodies', state);
    this.jointTables = tablesOf('joints', state);
  }

  /** Takes up a state, as the surroundings of one of its characters. */
  reflect(state: object, settings: object, own: Readonly<BodyRow>): Character {
    const rowsOf = <Row>(name: string): ReadonlyTable<Row> => state[name as keyof object];
    const count = this.bodyTables.reduce((sum, { name }) => sum + rowsOf(name).count, 0);
    if (this.pieces.size > count + MOST_GONE) this.free();
    const apart = new Set([own.id]);
    for (const { name, traitsOf } of this.jointTables)
      for (const joint of rowsOf<JointRow>(name))
        if ((joint.a === own.id || joint.b === own.id) && traitsOf(joint, settings).type !== 'spring')
          apart.add(joint.a).add(joint.b);

    this.others = [];
    for (const table of this.bodyTables) {
      for (const row of rowsOf<BodyRow>(table.name)) {
        const piece = this.pieces.get(row.id) ?? this.add(table, row, settings);
        piece.row = row;
        piece.place = floatVector(row);
        piece.velocity = guessVelocity(piece, own);
        if (!apart.has(row.id) && !row.isLost && !piece.traits.isSensor) this.others.push(piece);
      }
    }
    this.others.sort((a, b) => a.row.id - b.row.id);
    const piece = this.pieces.get(own.id);
    const body = piece?.traits.type === 'character' ? this.bodyOf(piece) : undefined;
    if (!body?.isCharacter()) throw new TypeError("Only a body of the type 'character' can be predicted.");
    return body;
  }

  /** Does to a row what the world's step would, so many ticks after that state. Returns how far others carried it. */
  move(character: Character, row: BodyRow, ticks: number): Vector {
    const { walker } = character;
    const { drift } = walker;
    this.put(character, row, row, ZERO, ZERO);
    walker.drift = drift;
    const from = floatVector(row);
    const obstacles = this.solidsNear(character, from, rangeOf(character, row), ticks);
    const to = walk(character, row, obstacles, this.scales.secondsPerTick);
    const carry = plus(to, rounded(plus(from, character.stride)), -1);
    character.stride = ZERO;
    // A shove is taken back at the next move, for what is shoved may well be stuck.
    for (const body of character.bumped) if (body.type === 'dynamic') body.noteMotion(this.scales);
    Object.assign(row, fixedVector(to));
    return carry;
  }

  /** Shifts a row, but not into anything fixed. */
  slide(character: Character, row: BodyRow, offset: Vector): void {
    const [from, by] = [floatVector(row), floatVector(offset)];
    const near = this.solidsNear(character, from, rangeOf(character, row) + sizeOf(by), 0);
    const fixed = near.filter(({ type }) => type === 'fixed');
    Object.assign(row, fixedVector(new Sweeper(character, fixed).slide(from, by).at));
  }

  /** It can be used again afterwards. */
  free(): void {
    if (this.world) countWorlds(-1);
    this.world?.free();
    this.world = undefined;
    this.pieces.clear();
  }

  private add({ name, traitsOf }: DescribedTable<BodyTraits>, row: BodyRow, settings: object): Piece {
    const traits = naming(name, row, () => traitsOf(row, settings));
    const piece = { table: name, traits, reach: extentsOf(traits.shape).reach, row, place: ZERO, velocity: ZERO };
    this.pieces.set(row.id, piece);
    return piece;
  }

  private bodyOf(piece: Piece): Body {
    if (!this.world) countWorlds(1);
    const world = (this.world ??= new Rapier.World(ZERO));
    return (piece.body ??= naming(piece.table, piece.row, () => makeBody(world, piece.row, piece.traits)));
  }

  private solidsNear(character: Character, centre: Vector, range: number, ticks: number): Body[] {
    const near: Body[] = [];
    for (const piece of this.others) {
      const { row, velocity } = piece;
      const place = plus(piece.place, velocity, ticks);
      if (sizeOf(plus(place, centre, -1)) > range + piece.reach + sizeOf(velocity)) continue;
      const body = this.bodyOf(piece);
      if (!character.meets(body)) continue;
      const spin = body.type === 'fixed' ? ZERO : { x: row.spinX, y: row.spinY, z: row.spinZ };
      this.put(body, fixedVector(place), turned(row, spin, ticks), fixedVector(velocity), spin);
      near.push(body);
    }
    this.world?.propagateModifiedBodyPositionsToColliders();
    return near;
  }

  private put(body: Body, { x, y, z }: Vector, { qx, qy, qz, qw }: Rotation, v: Vector, spin: Vector): void {
    this.words.set([body.id, x, y, z, qx, qy, qz, qw, v.x, v.y, v.z, spin.x, spin.y, spin.z]);
    body.takeWrites(this.words, 0, this.scales);
  }
}

function guessVelocity({ row, traits }: Piece, own: Vector): Vector {
  if (traits.type === 'fixed') return ZERO;
  const velocity = floatVector({ x: row.vx, y: row.vy, z: row.vz });
  if (traits.type !== 'character') return velocity;
  // A character's velocity is only a wish. One that comes this way would be stopped, and not pass through.
  return dot(level(velocity), plus(own, row, -1)) > 0 ? ZERO : level(velocity);
}

function turned(rotation: Rotation, spin: Vector, ticks: number): Rotation {
  const angle = length(spin.x, spin.y, spin.z);
  if (angle * ticks === 0) return rotation;
  const half = (angle * ticks) >> 1;
  const { x, y, z } = scaled(spin, sin(half) / angle);
  return combine(rotation, { qx: x | 0, qy: y | 0, qz: z | 0, qw: cos(half) });
}
