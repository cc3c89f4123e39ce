// The inside of the hooks' thread. hook-thread.ts is the outside.
import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { describeFailure } from './call-hook.ts';
import type { Hooks } from './hook-types.ts';

export const PULSE_MS = 500;

export interface ThreadInside {
  callHook(name: keyof Hooks, argument: unknown): Promise<unknown>;
  listHooks(): string[];
}

export interface ThreadOutside {
  /** Called for as long as no hook blocks the thread. */
  pulse(): void;
  logStray(where: string): void;
}

export function answerHookCalls(hooks: Hooks): void {
  const inside: ThreadInside = {
    async callHook(name, argument) {
      try {
        const value = await hooks[name]?.(argument as never);
        return name === 'onEvent' ? undefined : value;
      } catch (error) {
        // As text, since birpc cannot send all that may be thrown, and takes a falsy error for none.
        throw describeFailure(error);
      }
    },
    listHooks: () => Object.entries(hooks).flatMap(([name, hook]) => (hook ? [name] : [])),
  };
  const outside = createBirpc<ThreadOutside, ThreadInside>(inside, {
    post: (message) => parentPort?.postMessage(message),
    on: (listener) => void parentPort?.on('message', listener),
    eventNames: ['pulse', 'logStray'],
    // Such as an answer that cannot be sent. The call then fails with that error.
    onGeneralError: () => true,
  });
  // Such as a promise that nobody awaited. Its message is left out, as it might hold anyone's ticket.
  process.on('uncaughtException', (error) =>
    outside.logStray(error?.stack?.match(/^ +at .*/gm)?.join('\n') ?? 'unknown'),
  );
  void outside.pulse();
  setInterval(() => outside.pulse(), PULSE_MS);
}
