// The hulls, meshes and height fields of fixed bodies. They are dear to build, so all worlds share the latest.
/* oxlint-disable lockstep/no-module-state, lockstep/no-float -- What is kept here is found by its whole content, so no result depends on it. */
import { Rapier } from './engine.ts';
import { engineShapeOf, type Shape } from './shapes.ts';
import { flattened } from './units.ts';
import { ZERO } from './vectors.ts';

/** About 200,000 triangles, which take some 60 MB. */
const MOST_WORDS_KEPT = 2_000_000;
/** In a snapshot, a ball is its kind and its radius. */
const BALL_BYTES = 8;

/** By hash, the longest unused first. */
const kept = new Map<number, Ground>();
let wordsKept = 0;

export class Ground {
  /** Every number of its shape. */
  readonly words: Int32Array;
  readonly hash: number;
  private readonly plain: Rapier.Shape;
  private built: ReturnType<Rapier.Shape['intoRaw']> | undefined;
  private serialized: Uint8Array | undefined;

  constructor(shape: Shape, words: Int32Array, hash: number) {
    this.words = words;
    this.hash = hash;
    this.plain = engineShapeOf(shape);
    this.built = this.plain.intoRaw();
  }

  /** For a new collider, at once. That takes a counted reference, and then frees what it was given: so it gets a stand-in. */
  get engineShape(): Rapier.Shape {
    const { plain, built } = this;
    if (!built) return plain;
    return Object.create(plain, { intoRaw: { value: () => Object.create(built, { free: { value() {} } }) } });
  }

  /** As they stand in the engine's snapshots. They are where a world of only this differs from a world of only a ball. */
  get bytes(): Uint8Array {
    if (this.serialized) return this.serialized;
    const [own, ball] = [this.engineShape, new Rapier.Ball(1)].map(snapshotOfOnly);
    const start = ball.findIndex((byte, at) => byte !== own[at]);
    return (this.serialized = own.slice(start, start + own.length - ball.length + BALL_BYTES));
  }

  /** Colliders that have it keep it. */
  free(): void {
    this.built?.free();
    this.built = undefined;
  }
}

/** Undefined for a shape of a few numbers. `likely` is one that the caller holds, which may no longer be kept here. */
export function groundOf(shape: Shape, likely?: Ground): Ground | undefined {
  const words = wordsOf(shape);
  if (!words) return undefined;
  if (likely && areEqual(likely.words, words)) return likely;
  const hash = hashOf(words);
  const known = kept.get(hash);
  const ground = known && areEqual(known.words, words) ? known : new Ground(shape, words, hash);
  if (known) forget(known);
  if (known !== ground) known?.free();
  for (const oldest of kept.values()) {
    if (wordsKept + words.length <= MOST_WORDS_KEPT) break;
    forget(oldest);
    oldest.free();
  }
  kept.set(hash, ground);
  wordsKept += words.length;
  return ground;
}

function forget({ hash, words }: Ground): void {
  kept.delete(hash);
  wordsKept -= words.length;
}

function wordsOf(shape: Shape): Int32Array | undefined {
  switch (shape.kind) {
    case 'heightField':
      return packed([shape.columns, shape.spacing], flattened(shape.heights, 'y'));
    case 'hull':
      return packed([], flattened(shape.points, 'x', 'y', 'z'));
    case 'mesh':
      return packed(flattened(shape.triangles, 'a', 'b', 'c'), flattened(shape.points, 'x', 'y', 'z'));
    default:
      return undefined;
  }
}

function packed(first: ArrayLike<number>, second: ArrayLike<number>): Int32Array {
  const values = new Float64Array(1 + first.length + second.length);
  values[0] = first.length;
  values.set(first, 1);
  values.set(second, 1 + first.length);
  return new Int32Array(values.buffer);
}

function hashOf(words: Int32Array): number {
  let hash = 0;
  for (let at = 0; at < words.length; at++)
    hash = Math.imul(hash ^ (hash >>> 15) ^ words[at], 0x9e3779b1) + 1;
  return hash;
}

function areEqual(a: Int32Array, b: Int32Array): boolean {
  return a.length === b.length && standsAt(a, b, 0);
}

/** Whether all of `part` is in `whole` from that place on. */
export function standsAt(whole: ArrayLike<number>, part: ArrayLike<number>, start: number): boolean {
  for (let at = 0; at < part.length; at++) if (whole[start + at] !== part[at]) return false;
  return true;
}

function snapshotOfOnly(shape: Rapier.Shape): Uint8Array {
  const world = new Rapier.World(ZERO);
  world.createCollider(new Rapier.ColliderDesc(shape));
  const snapshot = world.takeSnapshot();
  world.free();
  return snapshot;
}
