// Loads Rapier. All worlds share its one WebAssembly instance, so this also keeps a fault in one from the others.
/* oxlint-disable lockstep/no-outside-import, lockstep/no-async, lockstep/no-module-state -- This is Rapier's deterministic build, and no result depends on what is kept here. */
import * as Rapier from '@dimforge/rapier3d-deterministic-compat';

export { Rapier };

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

/** Rapier does not give out its instance, so this watches it being made. Undefined if it was loaded before. */
async function load(): Promise<Exports | undefined> {
  const { instantiate } = WebAssembly;
  let exports: Exports | undefined;
  WebAssembly.instantiate = async (...args) => {
    const made = await instantiate(...args);
    if (made.instance?.exports.rawrigidbodyset_new) exports = made.instance.exports;
    return made;
  };
  try {
    await Rapier.init();
  } finally {
    WebAssembly.instantiate = instantiate;
  }
  return exports;
}

const instance = await load();
const stackTop = instance?.__wbindgen_add_to_stack_pointer(0) ?? 0;
let openWorlds = 0;

export const ENGINE_VERSION = `Rapier ${Rapier.version()}`;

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
