// Loads Rapier. All worlds share its one WebAssembly instance, so this also keeps a fault in one from the others.
/* oxlint-disable lockstep/no-outside-import, lockstep/no-async, lockstep/no-module-state -- This is Rapier's deterministic build, and no result depends on what is kept here. */
import type * as Library from '@dimforge/rapier3d-deterministic-compat';
import { engine } from '@lockstep-arena/shared';

/** Replays store it. It is written out, so that a relay knows it without loading the engine. */
export const ENGINE_VERSION = 'Rapier 0.21.0';

/** Undefined until `loadRapier` has finished, so use it only inside a world. */
export let Rapier: typeof Library;

export declare namespace Rapier {
  type Collider = Library.Collider;
  type ColliderDesc = Library.ColliderDesc;
  type ColliderShapeCastHit = Library.ColliderShapeCastHit;
  type ImpulseJoint = Library.ImpulseJoint;
  type QueryFilterFlags = Library.QueryFilterFlags;
  type RigidBody = Library.RigidBody;
  type Rotation = Library.Rotation;
  type Shape = Library.Shape;
  type Vector = Library.Vector;
  type World = Library.World;
}

/** A fault inside the engine, or bytes that it cannot read. */
export class PhysicsError extends Error {
  override readonly name = 'PhysicsError';
}

interface Exports {
  readonly memory: { readonly buffer: ArrayBuffer };
  __wbindgen_add_to_stack_pointer(bytes: number): number;
  readonly rawrigidbodyset_new?: unknown;
}

// Every engine has it, but the language's own library does not declare it.
declare const WebAssembly: {
  instantiate: (...args: unknown[]) => Promise<{ instance?: { exports: Exports } }>;
  RuntimeError: ErrorConstructor;
};

/** Undefined if Rapier was loaded before. */
let instance: Exports | undefined;
let stackTop = 0;
let openWorlds = 0;

export const loadRapier = await engine(async () => {
  Rapier = await import('@dimforge/rapier3d-deterministic-compat');
  // Rapier does not give out its instance, so this watches it being made.
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const made = await instantiate(...args);
    if (made.instance?.exports.rawrigidbodyset_new) instance = made.instance.exports;
    return made;
  };
  try {
    await Rapier.init();
  } finally {
    WebAssembly.instantiate = instantiate;
  }
  stackTop = instance?.__wbindgen_add_to_stack_pointer(0) ?? 0;
  const installed = `Rapier ${Rapier.version()}`;
  if (installed !== ENGINE_VERSION)
    throw new PhysicsError(`${installed} is installed, and the physics module is for ${ENGINE_VERSION}.`);
});

/** For finding leaks. The memory never shrinks, but what a world frees is used again. */
export function engineUsage(): { worlds: number; memoryBytes: number } {
  return { worlds: openWorlds, memoryBytes: instance?.memory.buffer.byteLength ?? 0 };
}

/** Between calls into the engine, this is 0. */
export function stackBytesInUse(): number {
  return stackTop - (instance?.__wbindgen_add_to_stack_pointer(0) ?? 0);
}

export function countWorlds(change: 1 | -1): void {
  openWorlds += change;
}

/**
 * Call it with whatever a call into the engine threw. A call that is cut short never gives back its part of the
 * engine's stack, and enough of those would end every world. Returns the error to throw on.
 */
export function recoverFrom(error: unknown): unknown {
  instance?.__wbindgen_add_to_stack_pointer(stackBytesInUse());
  if (!(error instanceof WebAssembly.RuntimeError)) return error;
  return new PhysicsError(`The physics engine failed (${error.message}).`, { cause: error });
}
