// This file is yours, and an upgrade never changes it. docs/backend.md has an example of each hook.
import type { Hooks } from './backend/hook-types.ts';

export const hooks: Hooks = {};
