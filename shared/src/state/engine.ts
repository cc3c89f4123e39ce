// An attachment's engine may be large. A page or a test wants it at once, a referee only if a room needs it, and a relay never.
/* oxlint-disable lockstep/no-async, lockstep/no-host-global, lockstep/no-module-state -- This happens before any tick. */

/** Loads an engine, unless that has been done. */
export type Engine = () => Promise<void>;

/** On the global object, since a dev server holds a second copy of this module. */
const ARE_DEFERRED = Symbol.for('lockstep-arena: engines are deferred');

/** Call before any game is imported. Whoever then runs a game must first wait for its attachments' engines. */
export function deferEngines(): void {
  Reflect.set(globalThis, ARE_DEFERRED, true);
}

/** Await it at the top of a module, and give the result to `attachment`. `load` is called once at most. */
export async function engine(load: () => Promise<void>): Promise<Engine> {
  let loading: Promise<void> | undefined;
  const loadOnce: Engine = () => (loading ??= load());
  if (!Reflect.has(globalThis, ARE_DEFERRED)) await loadOnce();
  return loadOnce;
}
