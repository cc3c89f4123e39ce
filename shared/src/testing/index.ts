// All that a game's tests need. docs/testing.md and docs/determinism.md describe it.
export { syncTestWithFreshModules } from './fresh-modules.ts';
export { PredictedMatch } from './predicted-match.ts';
export { ScriptedMatch, type ScriptOptions } from './scripted-match.ts';
export { syncTest, syncTestWholeGame } from './sync-test.ts';
export { defineTestPlan, type TestMatchOptions, type TestPlan, type Turn } from './test-plan.ts';
export type { Contest } from './contest.ts';
