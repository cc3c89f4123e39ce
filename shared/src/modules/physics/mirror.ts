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
import { combine, inverse, type Rotation } from './rotations.ts';
import { type Extents, extentsOf } from './shapes.ts';
import { SKIN, Sweeper } from './sweeper.ts';
import { fixedVector, floatRotation, floatVector, rounded, type Scales, scalesAt } from './units.ts';
import { dot, level, plus, scaled, sizeOf, turned, ZERO } from './vectors.ts';

/** The engine frees a removed body only in a step. So they are left, and all is made anew when there are this many. */
const MOST_GONE = 500;
const MOST_MOVES = 500;

interface Piece {
  readonly table: string;
  readonly traits: BodyTraits;
  readonly extents: Extents;
  row: Readonly<BodyRow>;
  /** In the engine's units, like `velocity`, which is for a tick. */
  place: Vector;
  velocity: Vector;
  body?: Body;
}

/** A body, and the first words of a row that would put it somewhere. */
interface Pose {
  readonly body: Body;
  readonly words: readonly number[];
}

interface Move {
  readonly values: Partial<BodyRow>;
  readonly drift: Vector;
  readonly carry: Vector;
}

export class Mirror {
  private readonly scales: Scales;
  private readonly bodyTables: DescribedTable<BodyTraits>[];
  private readonly jointTables: DescribedTable<JointTraits>[];
  private readonly pieces = new Map<number, Piece>();
  /** Each draw asks again for most of the last one's moves. They are kept by all that they depend on. */
  private readonly moves = new Map<string, Move>();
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
    const poses = this.posesNear(character, floatVector(row), rangeOf(character, row), ticks);
    const own = poseOf(character, row, row, { x: row.vx, y: row.vy, z: row.vz }, ZERO);
    const question =
      [own, ...poses].map(({ words }) => words).join() + [row.isGrounded, drift.x, drift.y, drift.z];
    if (this.moves.size > MOST_MOVES) this.moves.clear();
    let move = this.moves.get(question);
    if (!move) {
      const obstacles = this.put([own, ...poses]).slice(1);
      walker.drift = drift;
      const to = walk(character, row, obstacles, this.scales.secondsPerTick);
      const carry = plus(to, rounded(plus(floatVector(row), character.stride)), -1);
      move = {
        values: { ...fixedVector(to), vy: row.vy, isGrounded: row.isGrounded },
        drift: walker.drift,
        carry,
      };
      this.moves.set(question, move);
      character.stride = ZERO;
      // So that the next `put` takes back a shove, for what is shoved may well be stuck.
      for (const body of character.bumped) if (body.type === 'dynamic') body.noteMotion(this.scales);
    }
    Object.assign(row, move.values);
    walker.drift = move.drift;
    return move.carry;
  }

  /** Shifts a row, but not into anything fixed. */
  slide(character: Character, row: BodyRow, offset: Vector): void {
    const [from, by] = [floatVector(row), floatVector(offset)];
    const poses = this.posesNear(character, from, character.reach + SKIN + sizeOf(by), 0);
    const fixed = this.put(poses.filter(({ body }) => body.type === 'fixed'));
    Object.assign(row, fixedVector(new Sweeper(character, fixed).slide(from, by).at));
  }

  /** It can be used again afterwards. */
  free(): void {
    if (this.world) countWorlds(-1);
    this.world?.free();
    this.world = undefined;
    this.pieces.clear();
    this.moves.clear();
  }

  private add({ name, traitsOf }: DescribedTable<BodyTraits>, row: BodyRow, settings: object): Piece {
    const traits = naming(name, row, () => traitsOf(row, settings));
    const piece = { table: name, traits, extents: extentsOf(traits.shape), row, place: ZERO, velocity: ZERO };
    this.pieces.set(row.id, piece);
    return piece;
  }

  private bodyOf(piece: Piece): Body {
    if (!this.world) countWorlds(1);
    const world = (this.world ??= new Rapier.World(ZERO));
    return (piece.body ??= naming(piece.table, piece.row, () => makeBody(world, piece.row, piece.traits)));
  }

  private posesNear(character: Character, centre: Vector, range: number, ticks: number): Pose[] {
    const poses: Pose[] = [];
    for (const piece of this.others) {
      const { row, velocity, extents } = piece;
      const place = plus(piece.place, velocity, ticks);
      const toCentre = plus(centre, place, -1);
      const margin = range + sizeOf(velocity);
      if (sizeOf(toCentre) > margin + extents.reach) continue;
      const spin = piece.traits.type === 'fixed' ? ZERO : { x: row.spinX, y: row.spinY, z: row.spinZ };
      // A long wall or a wide stair is within reach of much that it is not near.
      if (spin === ZERO && gapToBox(toCentre, row, extents.halves) > margin) continue;
      const body = this.bodyOf(piece);
      if (character.meets(body))
        poses.push(poseOf(body, fixedVector(place), spun(row, spin, ticks), fixedVector(velocity), spin));
    }
    return poses;
  }

  private put(poses: readonly Pose[]): Body[] {
    for (const { body, words } of poses) {
      this.words.set(words);
      body.takeWrites(this.words, 0, this.scales);
    }
    this.world?.propagateModifiedBodyPositionsToColliders();
    return poses.map(({ body }) => body);
  }
}

function poseOf(
  body: Body,
  { x, y, z }: Vector,
  { qx, qy, qz, qw }: Rotation,
  v: Vector,
  spin: Vector,
): Pose {
  return { body, words: [body.id, x, y, z, qx, qy, qz, qw, v.x, v.y, v.z, spin.x, spin.y, spin.z] };
}

function gapToBox(point: Vector, rotation: Rotation, halves: Vector): number {
  const { x, y, z } = turned(point, floatRotation(inverse(rotation)));
  return Math.max(Math.abs(x) - halves.x, Math.abs(y) - halves.y, Math.abs(z) - halves.z);
}

function guessVelocity({ row, traits }: Piece, own: Vector): Vector {
  if (traits.type === 'fixed') return ZERO;
  const velocity = floatVector({ x: row.vx, y: row.vy, z: row.vz });
  if (traits.type !== 'character') return velocity;
  // A character's velocity is only a wish. One that comes this way would be stopped, and not pass through.
  return dot(level(velocity), plus(own, row, -1)) > 0 ? ZERO : level(velocity);
}

function spun(rotation: Rotation, spin: Vector, ticks: number): Rotation {
  const angle = length(spin.x, spin.y, spin.z);
  if (angle * ticks === 0) return rotation;
  const half = (angle * ticks) >> 1;
  const { x, y, z } = scaled(spin, sin(half) / angle);
  return combine(rotation, { qx: x | 0, qy: y | 0, qz: z | 0, qw: cos(half) });
}
