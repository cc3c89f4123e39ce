import { existsSync } from 'node:fs';

/** What a game may ask of its matches in three engines, as the default export of `e2e/tests/ID/live-match.ts`. */
export interface LiveMatch {
  /** Random keys and clicks are enough to play it. Otherwise it is also sent random inputs and commands. */
  readonly isPlayedByKeys?: boolean;
  /** That each browser must show. The default, 2, allows a first draft of one flat shape. */
  readonly fewestColours?: number;
  /** Leaves it out of `npm test`, but not of `npm test -- ID`. */
  readonly isSlow?: boolean;
}

export async function liveMatchOf(gameId: string): Promise<LiveMatch> {
  const url = new URL(`../tests/${gameId}/live-match.ts`, import.meta.url);
  return existsSync(url) ? (await import(url.href)).default : {};
}
