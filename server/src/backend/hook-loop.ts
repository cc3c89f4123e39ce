// The inside of the hooks' thread. hook-thread.ts is the outside.
import { parentPort } from 'node:worker_threads';
import type { Hooks } from './hook-types.ts';

export const PULSE_MS = 500;

export interface HookCall {
  readonly id: number;
  readonly name: keyof Hooks;
  readonly argument: unknown;
}

export type HookReply =
  /** Sent at the start, and for as long as no hook blocks the thread. */
  | { readonly type: 'pulse'; readonly names: readonly string[] }
  | { readonly type: 'answer'; readonly id: number; readonly value: unknown }
  | { readonly type: 'failure'; readonly id: number; readonly reason: string }
  | { readonly type: 'stray'; readonly where: string };

export function answerHookCalls(hooks: Hooks): void {
  const reply = (message: HookReply): void => parentPort?.postMessage(message);
  const names = Object.entries(hooks).flatMap(([name, hook]) => (hook ? [name] : []));
  parentPort?.on('message', async ({ id, name, argument }: HookCall) => {
    try {
      const value = await hooks[name]?.(argument as never);
      reply({ type: 'answer', id, value: name === 'onEvent' ? undefined : value });
    } catch (error) {
      reply({ type: 'failure', id, reason: (error instanceof Error && error.stack) || String(error) });
    }
  });
  // Such as a promise that nobody awaited. Its message is left out, as it might hold anyone's ticket.
  process.on('uncaughtException', (error) =>
    reply({ type: 'stray', where: error?.stack?.match(/^ +at .*/gm)?.join('\n') ?? 'unknown' }),
  );
  reply({ type: 'pulse', names });
  setInterval(() => reply({ type: 'pulse', names }), PULSE_MS);
}
