// What `#rapier-*` is in a page: the build whose WebAssembly is a file of its own, which compiles as it arrives.
// Only a bundler can load that build, so Node gets the one that has the same WebAssembly inside its script.
/* oxlint-disable lockstep/no-outside-import -- This is Rapier's deterministic build. */
export * from '@dimforge/rapier3d-deterministic';

/** The import has done what the other build does here. */
export function init(): void {}
