import pTimeout, { TimeoutError } from 'p-timeout';
import type { Monitor } from '../monitoring/monitor.ts';
import type { Hooks } from './hook-types.ts';

export const HOOK_TIMEOUT_MS = 5000;

/** Resolves to undefined, having logged why, if the call throws or hangs. `secret` is kept out of the log. */
export async function callHook<Value>(
  hook: keyof Hooks,
  call: () => Promise<Value>,
  monitor: Monitor,
  secret?: string,
): Promise<Value | undefined> {
  try {
    return await pTimeout(call(), { milliseconds: HOOK_TIMEOUT_MS });
  } catch (error) {
    const reason =
      error instanceof TimeoutError ? `It took over ${HOOK_TIMEOUT_MS / 1000} s.` : describeFailure(error);
    monitor.countHookFailure(hook, secret ? reason.replaceAll(secret, '[ticket]') : reason);
    return undefined;
  }
}

export function describeFailure(error: unknown): string {
  return (error instanceof Error && error.stack) || String(error) || 'It threw.';
}
