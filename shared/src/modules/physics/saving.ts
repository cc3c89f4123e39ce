// A saved world: a count, that many doubles that tie it to the rows, and then the engine's own snapshot.
/* oxlint-disable lockstep/no-float -- The engine's handles are doubles. They are only carried. */
import type { AttachmentHost, Vector } from '@lockstep-arena/shared';
import { Body, SHARED_WORDS } from './body.ts';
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
  values.push(scene?.bodies.size ?? 0);
  for (const { rigid, known, gait } of scene?.bodies.values() ?? []) {
    values.push(rigid.handle, ...known, Number(gait !== undefined));
    if (gait) values.push(gait.stepHeight, gait.maxSlope);
  }
  values.push(scene?.joints.size ?? 0);
  for (const [id, { handle }] of scene?.joints ?? []) values.push(id, handle);
  values[0] = values.length;
  const snapshot = scene?.world.takeSnapshot() ?? [];
  const bytes = new Uint8Array(values.length * BYTES_EACH + snapshot.length);
  new Float64Array(bytes.buffer, 0, values.length).set(values);
  bytes.set(snapshot, values.length * BYTES_EACH);
  return bytes;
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

  const world = worldFrom(bytes.subarray(values.byteLength));
  const scene = new Scene(host, world);
  try {
    for (let left = next(); left > 0; left--) {
      const rigid = found(world.getRigidBody(next()));
      const known = Int32Array.from({ length: SHARED_WORDS }, next);
      scene.adopt(new Body(rigid, known, next() ? { stepHeight: next(), maxSlope: next() } : undefined));
    }
    for (let left = next(); left > 0; left--) scene.joints.set(next(), found(world.getImpulseJoint(next())));
    if (world.bodies.getAll().some(({ userData }) => !userData)) throw damaged();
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
