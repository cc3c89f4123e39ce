// This file is yours: once you edit it, an upgrade leaves it alone. docs/page.md shows what can go here.
import type { PageHooks } from './page-hooks.ts';

export const hooks: PageHooks = {};
