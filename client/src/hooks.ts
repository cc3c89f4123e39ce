// This file is yours: an upgrade never changes it. docs/page.md shows what can go here.
import type { PageHooks } from './page-hooks.ts';

export const hooks: PageHooks = {};
