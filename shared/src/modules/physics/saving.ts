// A saved world: a count, that many doubles that tie it to the rows, and then the engine's own snapshot.
/* oxlint-disable lockstep/no-float -- The engine's handles are doubles. They are only carried. */
import type { AttachmentHost, Vector } from '@lockstep-arena/shared';
import { Body, BODY_TYPES, SHARED_WORDS, type Walker } from './body.ts';
import { PhysicsError, Rapier } from './engine.ts';
import { type Push, Scene } from './scene.ts';

const BYTES_EACH = Float64Array.BYTES_PER_ELEMENT;

export interface Saved {
  /** Undefined before the first step. */
  readonly scene: Scene | undefined;
  readonly pushes: Push[];
}

export function save({ scene, pushes }: Saved): Uint8Array {
  const values = [0, pushes.length];
  for (const { id, impulse, point } of pushes) {
    values.push(id, impulse.x, impulse.y, impulse.z, Number(point !== undefined));
    if (point) values.push(point.x, point.y, point.z);
  }
  if (scene) writeScene(scene, values);
  values[0] = values.length;
  const snapshot = scene?.world.takeSnapshot() ?? [];
  const bytes = new Uint8Array(values.length * BYTES_EACH + snapshot.length);
  new Float64Array(bytes.buffer, 0, values.length).set(values);
  bytes.set(snapshot, values.length * BYTES_EACH);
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

export function load(host: AttachmentHost, bytes: Uint8Array): Saved {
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
  if (values.byteLength === bytes.length) return { scene: undefined, pushes };

  const scene = new Scene(host, worldFrom(bytes.subarray(values.byteLength)));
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
