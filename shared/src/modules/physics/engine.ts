// Loads Rapier. All worlds share its one WebAssembly instance, so a referee is renewed after a fault in any of them.
/* oxlint-disable lockstep/no-outside-import, lockstep/no-async, lockstep/no-module-state -- This is Rapier's deterministic build, and no result depends on what is kept here. */
import type * as Library from '@dimforge/rapier3d-deterministic-compat';
import { engine } from '@lockstep-arena/shared';

/** It is written out, so that a relay knows it without loading the engine. */
export const ENGINE_VERSION = 'Rapier 0.21.0';

/** Undefined until `loadRapier` has finished, so use it only inside a world. */
export let Rapier: typeof Library;

export declare namespace Rapier {
  type Collider = Library.Collider;
  type ColliderDesc = Library.ColliderDesc;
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

// Every engine has it, but the language's own library does not declare it.
declare const WebAssembly: { RuntimeError: ErrorConstructor };

let openWorlds = 0;

export const loadRapier = await engine(async () => {
  Rapier = await import('#rapier-installed');
  await Rapier.init();
  const installed = `Rapier ${Rapier.version()}`;
  if (installed !== ENGINE_VERSION)
    throw new PhysicsError(`${installed} is installed, and the physics module is for ${ENGINE_VERSION}.`);
});

/** For finding worlds that were never disposed of. */
export function engineUsage(): { worlds: number } {
  return { worlds: openWorlds };
}

export function countWorlds(change: 1 | -1): void {
  openWorlds += change;
}

/** What to throw on, for whatever a call into the engine threw. */
export function asPhysicsError(error: unknown): unknown {
  if (!(error instanceof WebAssembly.RuntimeError)) return error;
  return new PhysicsError(`The physics engine failed (${error.message}).`, { cause: error });
}
