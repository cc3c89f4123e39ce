import type { Problem } from '../../../shared/src/protocol/problems.ts';
import type { MatchScreen } from './match-screen.ts';

/** What the page is showing. */
export type Screen =
  | { readonly name: 'menu' | 'loading' }
  | { readonly name: 'failed'; readonly problem: Problem }
  | { readonly name: 'match'; readonly match: MatchScreen };
