// Who may write a state, and the hook by which a tool hears of each write.

/** Calls come in pairs, which nest: adding a row writes its fields. */
export interface WriteWatcher {
  before(): void;
  after(): void;
}

/** `false` refuses every write. A watcher sends each one down the slow path, so that `true` pays nothing for it. */
export type Access = boolean | WriteWatcher;

export function watcherOf(access: Access): WriteWatcher | undefined {
  return typeof access === 'object' ? access : undefined;
}
