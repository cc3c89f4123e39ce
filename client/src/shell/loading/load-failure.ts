// What to say when a part of the page does not load, and how to try again.
import type { Problem } from '../../../../shared/src/protocol/problems.ts';
import { loadWords, textOf, type Wording } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';

const ANSWER_WITHIN_MS = 3000;
const ASK_AGAIN_MS = 1000;

type SiteState = 'same' | 'updated' | 'unreachable';

/** What has loaded in this page, and what has failed to. */
const [loaded, failed] = [new Set<Wording>(), new Set<Wording>()];

export class LoadFailure extends Error implements Problem {
  override readonly name = 'LoadFailure';
  readonly code: 'LOAD_FAILED' | 'PAGE_OUTDATED';
  override readonly cause: Error;
  readonly what: Wording;
  /** It has failed before and the site answers, so the browser may not even have tried this time. */
  readonly mayBeRemembered: boolean;

  constructor(what: Wording, site: SiteState, cause: unknown) {
    const say = {
      same: words.notLoaded,
      updated: words.notLoadedAsUpdated,
      unreachable: words.notLoadedAsUnreachable,
    };
    super(say[site](textOf(what)));
    this.what = what;
    this.code = site === 'updated' ? 'PAGE_OUTDATED' : 'LOAD_FAILED';
    this.mayBeRemembered = failed.has(what) && site === 'same';
    this.cause = cause instanceof Error ? cause : new Error(String(cause));
  }

  get retryLabel(): string {
    return this.code === 'PAGE_OUTDATED' ? words.reload() : words.tryAgain();
  }
}

/** Waits for a download, and for its words. All that goes wrong in it is a LoadFailure, which calls it `what`. */
export async function loading<Result>(what: Wording, download: Promise<Result>): Promise<Result> {
  try {
    const result = await download;
    await loadWords();
    loaded.add(what);
    return result;
  } catch (error) {
    console.warn(error);
    const failure = new LoadFailure(what, await askSite(), error);
    failed.add(what);
    throw failure;
  }
}

/** Whether `loading` has got it, so that it needs the site no more. */
export function hasLoaded(what: Wording): boolean {
  return loaded.has(what);
}

/**
 * A browser remembers a failed import for the life of the page, so only a reload tries it again. With the site out of
 * reach, that would put the browser's error page in place of games that still play: then this returns false.
 * The new page finds `state` in `history.state`.
 */
export async function reloadIfReachable(signal: AbortSignal, state: object | undefined): Promise<boolean> {
  if ((await askSite()) === 'unreachable' || signal.aborted) return false;
  try {
    history.replaceState(state, '');
  } catch {
    // Too large for the history. The reload still mends the page.
  }
  location.reload();
  return true;
}

/** A relay that is shutting down says 503, and a proxy in front of a dead one 502. A static host says 404. */
export function isSiteUp(withinMs = ANSWER_WITHIN_MS): Promise<boolean> {
  return fetch('healthz', { cache: 'no-store', signal: AbortSignal.timeout(withinMs) }).then(
    ({ status }) => status < 500,
    () => false,
  );
}

/** Reloads once the site is there to answer, or the browser's error page would take this one's place. */
export async function reloadWhenReady(signal: AbortSignal): Promise<void> {
  const isReady = await isSiteUp();
  if (signal.aborted) return;
  if (isReady) location.reload();
  else setTimeout(() => void reloadWhenReady(signal), ASK_AGAIN_MS);
}

/** The main script's name has a hash that covers every other file's, so a new build names another. */
async function askSite(): Promise<SiteState> {
  const script = document.querySelector('script[type=module][src]')?.getAttribute('src') ?? '';
  try {
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    const response = await fetch(location.pathname, { cache: 'no-store', signal });
    if (!response.ok) return 'unreachable';
    return (await response.text()).includes(script) ? 'same' : 'updated';
  } catch {
    return 'unreachable';
  }
}
