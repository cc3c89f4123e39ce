// This file is yours, and once you edit it, an upgrade leaves it alone. docs/backend.md has an example of each hook.
import type { Hooks } from './backend/hook-types.ts';

export const hooks: Hooks = {};
