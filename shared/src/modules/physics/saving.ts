// A saved world: a count, that many doubles that tie it to the rows, and then the engine's own snapshot, less its ground.
/* oxlint-disable lockstep/no-float -- The engine's handles are doubles. They are only carried. */
import type { AttachmentHost, LoadedState, Vector } from '@lockstep-arena/shared';
import { Body, BODY_TYPES, SHARED_WORDS, type Walker } from './body.ts';
import { PhysicsError, Rapier } from './engine.ts';
import { cutGaps, fillGaps } from './gaps.ts';
import { type Push, Scene } from './scene.ts';

const BYTES_EACH = Float64Array.BYTES_PER_ELEMENT;

export interface Saved {
  /** Undefined before the first step, or if the world is to be made anew from the rows. */
  readonly scene: Scene | undefined;
  readonly pushes: Push[];
}

export function save(host: AttachmentHost, { scene, pushes }: Saved): Uint8Array {
  const values = [0, pushes.length];
  for (const { id, impulse, point } of pushes) {
    values.push(id, impulse.x, impulse.y, impulse.z, Number(point !== undefined));
    if (point) values.push(point.x, point.y, point.z);
  }
  const { gaps, pieces } = scene ? cutGaps(scene, host) : { gaps: [], pieces: [] };
  values.push(gaps.length);
  for (const { id, hash, after } of gaps) values.push(id, hash, after);
  if (scene) writeScene(scene, values);
  values[0] = values.length;
  return joined([new Uint8Array(new Float64Array(values).buffer), ...pieces]);
}

function joined(pieces: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

function writeScene({ gravity, bodies, joints }: Scene, values: number[]): void {
  values.push(gravity, bodies.size);
  for (const { id, rigid, type, reach, width, isUpright, isContinuous, walker, known } of bodies.values()) {
    values.push(
      id,
      rigid.handle,
      BODY_TYPES.indexOf(type),
      reach,
      width,
      Number(isUpright),
      Number(isContinuous),
    );
    if (walker) {
      const { stepHeight, maxSlope, drift, touched } = walker;
      values.push(stepHeight, maxSlope, drift.x, drift.y, drift.z, touched.length, ...touched);
    }
    values.push(...known);
  }
  values.push(joints.all.size);
  for (const [id, { joint, a, b, motorField, speed }] of joints.all)
    values.push(id, joint.handle, a, b, motorField, speed);
}

function readScene(scene: Scene, next: () => number): void {
  const { world, joints } = scene;
  const nextWalker = (): Walker => ({
    stepHeight: next(),
    maxSlope: next(),
    drift: { x: next(), y: next(), z: next() },
    touched: Array.from({ length: next() }, next),
  });
  scene.gravity = next();
  for (let left = next(); left > 0; left--) {
    const [id, rigid, type] = [next(), found(world.getRigidBody(next())), found(BODY_TYPES[next()])];
    const nature = { type, reach: next(), width: next(), isUpright: next() > 0, isContinuous: next() > 0 };
    const body = new Body(id, rigid, { ...nature, walker: type === 'character' ? nextWalker() : undefined });
    body.known.set(Array.from({ length: SHARED_WORDS }, next));
    scene.adopt(body);
  }
  for (let left = next(); left > 0; left--) {
    const [id, joint] = [next(), found(world.getImpulseJoint(next()))];
    joints.all.set(id, { joint, a: next(), b: next(), motorField: next(), speed: next() });
  }
  if (world.bodies.getAll().some(({ userData }) => !userData)) throw damaged();
}

export function load(host: AttachmentHost, bytes: Uint8Array, loaded: () => LoadedState): Saved {
  if (bytes.length < BYTES_EACH) throw damaged();
  const [count] = new Float64Array(bytes.slice(0, BYTES_EACH).buffer);
  if (!(Number.isInteger(count) && count > 0 && count * BYTES_EACH <= bytes.length)) throw damaged();
  const values = new Float64Array(bytes.slice(0, count * BYTES_EACH).buffer);
  let at = 1;
  const next = (): number => found(values[at++]);
  const nextVector = (): Vector => ({ x: next(), y: next(), z: next() });

  const pushes: Push[] = [];
  for (let left = next(); left > 0; left--)
    pushes.push({ id: next(), impulse: nextVector(), point: next() ? nextVector() : undefined });
  const gaps = Array.from({ length: next() }, () => ({ id: next(), hash: next(), after: next() }));
  const rest = bytes.subarray(values.byteLength);
  const pieces = gaps.length > 0 ? fillGaps(rest, gaps, host, loaded()) : [rest];
  if (!pieces || rest.length === 0) return { scene: undefined, pushes };

  const scene = new Scene(host, worldFrom(joined(pieces)));
  try {
    readScene(scene, next);
  } catch (error) {
    scene.free();
    throw error;
  }
  return { scene, pushes };
}

/** `World.restoreSnapshot` would leave these two helpers for the garbage collector. */
function worldFrom(snapshot: Uint8Array): Rapier.World {
  const reader = new Rapier.SerializationPipeline();
  const parts = reader.raw.deserializeAll(snapshot);
  reader.free();
  const world = Rapier.World.fromRaw(found(parts));
  parts?.free();
  return world;
}

function found<Value>(value: Value | null | undefined): Value {
  if (value === null || value === undefined) throw damaged();
  return value;
}

function damaged(): PhysicsError {
  return new PhysicsError('The physics engine cannot read this world.');
}
