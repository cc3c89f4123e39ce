// All that a game's tests need. docs/testing.md and docs/determinism.md describe it.
export { ScriptedMatch, type ScriptOptions } from './scripted-match.ts';
export { syncTest } from './sync-test.ts';
