import type { Monitor } from '../monitoring/monitor.ts';
import type { Hooks } from './hook-types.ts';

export const HOOK_TIMEOUT_MS = 5000;

/** Resolves to undefined, having logged why, if the call throws or hangs. `secret` is kept out of the log. */
export async function callHook<Value>(
  hook: keyof Hooks,
  call: () => Value | Promise<Value>,
  monitor: Monitor,
  secret?: string,
): Promise<Value | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, HOOK_TIMEOUT_MS, `It took over ${HOOK_TIMEOUT_MS / 1000} s.`).unref();
  });
  try {
    return await Promise.race([call(), timeout]);
  } catch (error) {
    const reason = (error instanceof Error && error.stack) || String(error);
    monitor.countHookFailure(hook, secret ? reason.replaceAll(secret, '[ticket]') : reason);
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}
