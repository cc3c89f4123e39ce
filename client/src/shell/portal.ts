// What client/src/hooks.ts has to say of the site that the page is on. A hook that fails breaks nothing.
import { hooks } from '../hooks.ts';
import type { Way } from '../page-hooks.ts';
import { textOf, type Wording } from '../words/catalogue.ts';
import { changeAddress, hasRelay, isChoice } from './link.ts';

export function offers(way: Way): boolean {
  if (!hasRelay() && way !== 'replay') return way === 'practice';
  return hooks.ways?.includes(way) ?? true;
}

/** A save is continued offline or in a new room, so one of those must be on offer. */
export function offersSaves(): boolean {
  return offers('practice') || offers('create');
}

export function showTitle(gameTitle: Wording): void {
  document.title = textOf(hooks.brand?.title ?? gameTitle);
}

export async function askHook<Answer>(hook: () => Answer): Promise<Awaited<Answer> | undefined> {
  try {
    return await hook();
  } catch (error) {
    console.error(error);
    return undefined;
  }
}

/** Puts a portal's invite in the address. After a reload, the address already says where the player is. */
export async function takeArrival(): Promise<void> {
  const given = Object.entries((await askHook(() => hooks.arrival?.())) ?? {});
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (navigation?.type === 'reload') return;
  const isOfInvite = (name: string): boolean => name === 'room' || name === 'game' || isChoice(name);
  changeAddress(Object.fromEntries(given.filter(([name, value]) => value && isOfInvite(name))));
}

/** Returns what to call at each draw, with whether the player is in the match. */
export function tellOfPlay(signal: AbortSignal): (isInMatch: boolean) => void {
  let wasPlaying = false;
  const tell = (isInMatch: boolean): void => {
    if (!hooks.onPlayStart && !hooks.onPlayStop) return;
    const isPlaying = isInMatch && !document.querySelector('#game [role=dialog]:not([hidden]), dialog[open]');
    if (isPlaying !== wasPlaying)
      void askHook(() => (isPlaying ? hooks.onPlayStart?.() : hooks.onPlayStop?.()));
    wasPlaying = isPlaying;
  };
  signal.addEventListener('abort', () => tell(false));
  return tell;
}

/** In a frame, a wheel that nothing here uses would scroll the page around the game. */
export function keepWheel(signal: AbortSignal): void {
  if (window.parent === window) return;
  const keep = (event: WheelEvent): void => {
    const isUsed = event.ctrlKey || event.composedPath().some((target) => canScroll(target, event.deltaY));
    if (!isUsed) event.preventDefault();
  };
  window.addEventListener('wheel', keep, { signal, passive: false });
}

function canScroll(target: EventTarget, deltaY: number): boolean {
  if (!(target instanceof Element) || !/auto|scroll/.test(getComputedStyle(target).overflowY)) return false;
  const { scrollTop, scrollHeight, clientHeight } = target;
  return (deltaY < 0 ? scrollTop : scrollHeight - clientHeight - scrollTop) >= 1;
}
