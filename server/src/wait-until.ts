import { setTimeout as delay } from 'node:timers/promises';

const CHECK_INTERVAL_MS = 10;

/** Resolves once `isDone` says so, or else after `limitMs`. */
export async function waitUntil(limitMs: number, isDone: () => boolean | Promise<boolean>): Promise<void> {
  const endMs = performance.now() + limitMs;
  while (!(await isDone()) && performance.now() < endMs) await delay(CHECK_INTERVAL_MS);
}
